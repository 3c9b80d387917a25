set -a; . .pitboss/env; set +a   # the settings of a running pitboss-dev
pitboss audit
