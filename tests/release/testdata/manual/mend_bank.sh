psql "$PITBOSS_DATABASE_URL" -c "ALTER TABLE house_operations DROP CONSTRAINT drill"
