"""Practice: shoes and drills whose decisions are graded."""
