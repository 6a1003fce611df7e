-- paper
select statistic, subject,
    printf('%.3g', max(paper_value) filter (chamber = 'house')) as "house, paper",
    printf('%.3g', max(our_value) filter (chamber = 'house')) as "house, ours",
    printf('%.3g', max(paper_value) filter (chamber = 'senate')) as "senate, paper",
    printf('%.3g', max(our_value) filter (chamber = 'senate')) as "senate, ours"
from paper_comparison where statistic in ('pearson', 'rmse') group by all order by all
