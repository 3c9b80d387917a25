psql "$PITBOSS_DATABASE_URL" -c "ALTER TABLE house_operations
  ADD CONSTRAINT drill CHECK (kind NOT IN ('escape', 'hold')) NOT VALID"
