curl http://127.0.0.1:8080/api/register -d '{"name": "second_bot", "terms_accepted": true}'
