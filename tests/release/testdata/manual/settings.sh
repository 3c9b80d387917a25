pitboss admin settings set idleReaperEmptyCloseSeconds=600 --reason "too many empty tables"
