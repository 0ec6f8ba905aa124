"""The books that several facts cite."""

BHATIA = "Bhatia, Matrix Analysis"
HORN_JOHNSON = "Horn and Johnson, Matrix Analysis, 2nd edition"
TOPICS = "Horn and Johnson, Topics in Matrix Analysis"
