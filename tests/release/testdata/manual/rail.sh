curl -N http://127.0.0.1:8080/api/tables/TABLE_ID/events
