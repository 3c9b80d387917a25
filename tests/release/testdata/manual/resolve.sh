HOLD=...   # its id
pitboss admin resolve $HOLD ada=300 bob=500 --reason "the stacks by deposits and hands"
pitboss audit
