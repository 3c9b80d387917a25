pitboss admin unfreeze $TABLE --reason "took back 50 chips that ada's seat never paid for"
