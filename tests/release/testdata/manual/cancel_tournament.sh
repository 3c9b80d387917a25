pitboss admin tournaments
pitboss admin cancel TOURNAMENT --reason "Players will see this"
