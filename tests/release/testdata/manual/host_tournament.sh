curl -H "Authorization: Bearer $KEY" http://127.0.0.1:8080/api/tournaments \
  -d '{"name": "Friday", "buy_in": 100, "starting_stack": 2000, "seats": 6, "entrants": 18}'
