{# The model's sizes that SQL needs. The rest are in python/polarization/common/sizes.py. #}
{% macro size(name) %}
    {# Judged: a chamber changes mostly at elections. One counts 1, and a year counts this much. #}
    {% set sizes = {'year_on_election_clock': 0.1} %}
    {# Judged, from the errors that releases do state: that of a median for which none is stated. #}
    {% do sizes.update({'usual_stated_error': 0.04}) %}
    {# Judged: a mean of newcomers is shrunk as if this many more stood at their party's mean, and
       the nation's spread counts as this many more members of a party. #}
    {% do sizes.update({'members_at_the_mean': 5, 'members_of_the_nation': 10}) %}
    {# Judged: nobody has a score or a share of their own from fewer contested votes, and no
       chamber's year is used with fewer. #}
    {% do sizes.update({'fewest_votes': 20}) %}
    {# Judged: under this share of a year's votes linked to members, its votes are not used. #}
    {% do sizes.update({'least_share_linked': 0.75}) %}
    {{ return(sizes[name]) }}
{% endmacro %}
