psql "$PITBOSS_DATABASE_URL" -c "UPDATE table_players SET chip_balance = chip_balance - 50
  WHERE table_id = '$TABLE' AND state <> 'gone' AND player_id = (SELECT id FROM players WHERE name = 'ada')"
