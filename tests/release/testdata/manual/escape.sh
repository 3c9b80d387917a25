pitboss admin escape $TABLE --reason "the pool is 50 short, cause unknown"
pitboss admin table $TABLE
