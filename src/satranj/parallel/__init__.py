"""Other processes and machines: workers, jobs in independent parts, and their journal."""
