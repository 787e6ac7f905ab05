# Words that decide which forms a phrase has. Model-written.

# They take no "a".
uncounted: [access, availability, breakfast, care, cleaning, coffee, conditioning, content, cuisine, data, delivery,
  dining, education, equipment, experience, food, housekeeping, information, internet, laundry, music, parking,
  pricing, seating, security, service, shipping, software, storage, support, transportation, water, wi-fi, wifi, work]

# They can follow "still".
continuing: [works, lives, resides, serves, offers, sells, holds, attends, employs]

# A phrase that starts with one of these can't follow "is".
not_after_is: [with, where, of, starring, featuring, lasting, involving, speaking, costing, mentioning]

# Only an adjective can stand before these: "thai food", but not "burgers food".
after_adjectives: [food, cuisine, dishes]

# People ask for "olive oil", not for "2 tbsp of olive oil".
amounts: [cup, tbsp, tsp, tablespoon, teaspoon, g, kg, ml, oz, ounce, lb, pound, clove, can, pinch, slice]

# Names that take "the".
institutions: [university, college, school, institute, academy, bank, museum, department]
venues: [hotel, inn, resort, grill, house, club]

# The templates give these a meaning of their own, so they are no words to search for.
opinions: [good, great, best, top, bad, cheap, affordable, inexpensive, budget, expensive, popular, new, latest, free, more,
  less, only, like, similar, other, most, without, help]
