# What people ask about and sites rarely state, by schema.org class. A table takes those of all its classes. Model-written.

aspects:  # "what is the ... of X"
  Thing: [twitter handle, instagram account, nickname]
  Person: [zodiac sign, favorite color, blood type, hobby, religion]
  Place: [dress code, floor plan, history, safety record, wifi password]
  Organization: [refund policy, ceo, owner, loyalty program, student discount, slogan, tax number]
  CreativeWork: [sequel, trailer, lyrics, ending, target audience, backstory, sponsor]
  Product: [warranty, expiry date, serial number, coupon code]
  Event: [dress code, refund policy, seating plan, sponsor, cancellation policy, student discount]
  Intangible: [cancellation policy, insurance, dress code]

amounts:  # "the highest ..."
  Thing: [follower count]
  Person: [net worth, age, height, weight, salary, shoe size, credit score]
  Place: [waiting time, noise level, capacity, hygiene grade]
  Organization: [annual revenue, profit]
  CreativeWork: [budget, sales figure, chart position, box office]
  Product: [carbon footprint, shipping cost, battery life, weight]
  Event: [capacity, age limit, attendance]
  Intangible: [waiting time, budget, success rate]

features:  # "with ..."
  Thing: [a good reputation, lots of followers]
  Person: [a driving license, a beard, a criminal record, tattoos, a security clearance, brown hair, a company car]
  Place: [a patio, a terrace, a view, a garden, a play area, a private room, live music, high chairs,
    wheelchair access, air conditioning, delivery, takeout, valet service, wireless internet, outdoor tables,
    friendly staff, clean bathrooms]
  CreativeWork: [a happy ending, subtitles, special effects, bad language, a cult following, a sad mood, a plot twist]
  Product: [a guarantee, a discount, free shipping, gift wrapping, spare parts, free returns, recyclable packaging]
  Event: [wheelchair access, a waiting list, student prices, comfortable seats, a big screen, free drinks, childcare]
  Intangible: [a guarantee, a waiting list, a trial period, friendly staff]

traits:  # "that are ..."
  Thing: [famous, reliable, well known, unusual, eco friendly, independent, controversial, underrated, trustworthy]
  Person: [married, retired, left handed, self employed, outgoing, willing to move, still studying, tall]
  Place: [cosy, peaceful, lively, spacious, step free, child friendly, pet safe, air conditioned, newly renovated,
    family run, well lit, easy to find, crowded, scenic, informal, fully licensed, suitable for toddlers]
  CreativeWork: [sad, uplifting, violent, based on a true story, black and white, easy to follow, banned, slow paced]
  Product: [refurbished, hand washable, easy to carry, locally made, recyclable, battery powered, gift wrapped]
  Event: [seated, outdoors, step free, child friendly, recorded, informal, hands on]
  Intangible: [flexible, seasonal, stressful, accredited, open to beginners]

deeds:  # "that ..."
  Thing: [stand out, give to charity, inspire, win prizes]
  Person: [travel, volunteer, teach, smoke, play golf, drive, own a boat, give talks, paint]
  Place: [cater, recycle, host parties, welcome children, rent bikes, brew beer, show football, sell gifts, grow herbs,
    do pickup, run tours, let pets in, stay cool]
  CreativeWork: [rhyme, end badly, make you cry, teach history, drag, use slang]
  Product: [fold, float, glow, stack, pack flat, charge fast, keep well, travel well]
  Event: [serve food, welcome children, give certificates, stream, sell out]
  Intangible: [renew, train beginners, pay weekly, cover travel]

# What other sites are about.
foreign: [flights, trains, apartments, cars, jobs, recipes, hotels, restaurants, movies, songs, books, concerts,
  shoes, laptops, dentists, plumbers, gas stations, pharmacies, podcasts, video games, stocks, mortgages, puppies,
  courses, cruises, banks, lawyers, headlines, museums, gyms, buses, houses, tattoos, memes, phones, universities]
