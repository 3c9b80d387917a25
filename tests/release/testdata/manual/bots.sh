go run ./cmd/pitboss bots --url http://127.0.0.1:8080 --count 5 --hands 100
