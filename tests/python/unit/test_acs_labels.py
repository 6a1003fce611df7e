"""The Census Bureau's labels for subject and detail tables, in the spellings of several years."""

import pytest

from polarization.sources.publishers.acs_labels import by_label


@pytest.mark.parametrize(
    ("table", "feature", "label"),
    [
        ("S1501", "pct_bachelors", "Percent!!Estimate!!Population 25 years and over!!Bachelor's degree"),
        ("S1501", "pct_bachelors", "Estimate!!Percent!!AGE BY EDUCATIONAL ATTAINMENT!!Population 25 years and over!!Bachelor's degree"),
        ("S1701", "pct_poverty", "Estimate!!Percent below poverty level!!Population for whom poverty status is determined"),
        ("S1810", "pct_disability", "Percent with a disability!!Estimate!!Total civilian noninstitutionalized population"),
        ("S1903", "median_household_income", "Median income (dollars)!!Estimate!!Households"),
        ("S1903", "median_household_income", "Estimate!!Median income (dollars)!!HOUSEHOLD INCOME BY RACE AND HISPANIC OR LATINO ORIGIN OF HOUSEHOLDER!!Households"),
        ("S2101", "pct_veterans", "Estimate!!Percent Veterans!!Civilian population 18 years and over"),
        ("S2301", "pct_unemployed", "Estimate!!Unemployment rate!!Population 16 years and over"),
        ("S2801", "pct_internet", "Estimate!!Percent!!Total households!!TYPE OF INTERNET SUBSCRIPTIONS!!With an Internet subscription:"),
        ("B07001", "moved_from_abroad", "Estimate!!Total:!!Moved from abroad:"),
    ],
)  # fmt: skip
def test_the_states_figure_is_picked_from_its_margin_and_subgroups(table, feature, label):
    labels = [label.replace("Estimate", "Margin of Error"), label, f"{label}!!20 to 24 years"]
    (recipe,) = by_label(labels, [table] * 3)
    assert (recipe.feature, recipe.parts) == (feature, [1])
    assert not by_label(labels[::2], [table] * 2)
