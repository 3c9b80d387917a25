pitboss admin tables --status frozen
TABLE=...   # its id
pitboss admin table $TABLE
