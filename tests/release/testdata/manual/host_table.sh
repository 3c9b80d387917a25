curl http://127.0.0.1:8080/api/tables -H "Authorization: Bearer $KEY" \
  -d '{"name": "Friday", "seats": 6, "small_blind": 5, "big_blind": 10, "min_buy_in": 200, "max_buy_in": 2000}'
