psql "$PITBOSS_DATABASE_URL" -c "UPDATE table_players SET chip_balance = chip_balance + 50
  WHERE id = (SELECT s.id FROM table_players s JOIN players p ON p.id = s.player_id
    WHERE s.state = 'seated' AND p.house LIMIT 1)"
