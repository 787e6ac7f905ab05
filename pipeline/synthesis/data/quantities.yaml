# How people say quantities and dates. An entry that is repeated is drawn more often. Model-written.

round_counts: [2, 3, 5, 10, 10, 15, 20, 25, 30, 50, 100, 100, 200, 250, 500, 1000, 5000, 10000]
list_lengths: [1, 1, 1, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 7, 8, 10]
few: [2, 3, 3, 3, 4, 5, 5, 5, 6, 7, 8, 10, 10, 12, 15, 20]
ranks: [2, 2, 2, 3, 3, 4, 5, 7]
picks: [1, 1, 1, 1, 2, 2, 2, 3, 3, 4, 5]
levels: [$, $$, $$, $$$, $$$$, "1", "2", "2", "3", "3", "4", two, three]
distances: [0.5, 1, 2, 3, 5, 5, 10, 10, 15, 20, 25, 50, 100]
durations: [1 hour 30 minutes, 2 hours and 10 minutes, 1h 45m, one hour and twenty minutes, half an hour, an hour,
  an hour, half an hour, an hour and a half, "1 hour and 15 minutes", "2 and a half hours"]
past_periods: [today, yesterday, this week, last week, this month, last month, this year, this year, last year]
coming_periods: [now, right now, tonight, today, this evening, tomorrow night, this afternoon, next friday,
  today, today, tonight, tomorrow, tomorrow, this week, next week, this weekend, this weekend,
  next weekend, this month, next month, this year, next year]
opening_periods: [today, today, tonight, tonight, tomorrow, this weekend, tomorrow morning, this evening, late, early]
parts_of_day: [night, night, evening, morning, afternoon]

# A date can't lie ahead if its property's name ends in one of these.
past_dates: [_firstSeen, Published, Created, Modified, Posted, birthDate, deathDate, foundingDate, uploadDate]
