#!/bin/sh
# Draws the secrets of docker-compose.yml into ./.env, or into the file given.
set -eu
file=${1:-.env}
if [ -e "$file" ]; then
	echo "Keeping $file: the databases were made with its passwords."
	exit
fi
umask 077
for name in POSTGRES_PASSWORD PITBOSS_DATABASE_PASSWORD TEMPORAL_DATABASE_PASSWORD PITBOSS_SERVICE_KEY PITBOSS_ADMIN_KEY; do
	echo "$name=$(od -An -N32 -tx1 -v /dev/urandom | tr -d ' \n')"
done >"$file"
echo "Wrote $file."
