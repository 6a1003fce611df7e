"""The warehouse's codes in a reader's words."""

LABELS = {
    "party_gap": "Party gap",
    "member_distance": "Member distance",
    "house": "House",
    "senate": "Senate",
    "ols": "OLS",
    "svm": "SVM",
    "ann": "Network",
    "mean": "Training mean",
    "state_mean": "State's own mean",
    "last_value": "Last value",
    "paper_split": "One split",
    "repeated_split": "Random splits",
    "unseen_state": "Unseen state",
    "next_year": "Next year",
}
