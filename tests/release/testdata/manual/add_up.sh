psql "$PITBOSS_DATABASE_URL" <<SQL
SELECT p.name, sum(chips) AS chips FROM (
  SELECT debit_owner AS player_id, amount AS chips FROM ledger_transfers WHERE credit_owner = '$TABLE'
  UNION ALL SELECT credit_owner, -amount FROM ledger_transfers WHERE debit_owner = '$TABLE'
  UNION ALL SELECT player_id, amount FROM profits WHERE table_id = '$TABLE'
) moves JOIN players p ON p.id = player_id GROUP BY p.name HAVING sum(chips) <> 0 ORDER BY p.name
SQL
