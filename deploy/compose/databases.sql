-- Run by psql at PostgreSQL's first start. Neither role can read the other's data.
\getenv pitboss_password PITBOSS_DATABASE_PASSWORD
\getenv temporal_password TEMPORAL_DATABASE_PASSWORD
CREATE ROLE pitboss LOGIN PASSWORD :'pitboss_password';
CREATE ROLE temporal LOGIN PASSWORD :'temporal_password';
CREATE DATABASE pitboss OWNER pitboss;
CREATE DATABASE temporal OWNER temporal;
CREATE DATABASE temporal_visibility OWNER temporal;
REVOKE CONNECT ON DATABASE pitboss, temporal, temporal_visibility FROM PUBLIC;
