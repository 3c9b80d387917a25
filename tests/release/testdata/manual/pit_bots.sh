pitboss bots --url http://127.0.0.1:8080 --tournament new --count 4 \
  --run 'python v1.py $PITBOSS_URL $PITBOSS_API_KEY' \
  --run 'python v2.py $PITBOSS_URL $PITBOSS_API_KEY'
