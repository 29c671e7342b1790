"""One run of any problem: its options, its engine, and the checks that follow."""
