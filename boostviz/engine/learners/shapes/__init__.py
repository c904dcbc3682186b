"""Learners that two training points define: lines and circles."""
