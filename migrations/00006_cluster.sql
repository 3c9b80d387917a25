-- +goose Up
ALTER TABLE gateways
    ADD COLUMN renewed_at timestamptz NOT NULL DEFAULT now(),
    -- Since when the gateway has renewed its lease without a break. An outage of PostgreSQL is a
    -- break for every gateway.
    ADD COLUMN steady_since timestamptz NOT NULL DEFAULT now();

-- Numbers the players' connections, so that every gateway agrees on which of two is the newer.
CREATE SEQUENCE connection_serials;

CREATE INDEX tables_new_in_lobby ON tables (created_at) WHERE kind = 'lobby' AND status = 'open';
