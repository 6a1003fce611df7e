seeds:
  - name: ref_closing_months
    description: >
      The earliest month in which a state's regular session usually ends its floor votes, in odd and in even
      years, from first_year on. Null where it does not meet. From general knowledge, and used only to mark a
      year as partial.
