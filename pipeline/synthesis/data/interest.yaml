# How often people filter by a value of each kind, and ask for it. A kind that isn't listed has 1.

filtered:
  name: 0.6
  place: 2.4
  entity: 1.7
  link: 1.2
  text: 1.4
  rating: 1.4
  money: 1.8
  date: 1.3
  time: 1.3
  hours: 0.8
  language: 0.7
  code: 0.3
  region: 0.25
  country: 0.15
  phone: 0.12
  email: 0.1
  prose: 0.08
  url: 0
  image: 0

asked:
  name: 0
  place: 1.5
  code: 0.6
  region: 0.3
  country: 0.3
