# The parts of invented names. Model-written.

# In a shape, a capital stands for a word of that pool. P and S are given and family names, T a town, X some letters.
pools:
  "N": [heart, night, river, road, fire, rain, dream, shadow, garden, island, summer, winter, storm, moon, sun, star,
    king, queen, girl, boy, stranger, ghost, house, city, ocean, mountain, secret, promise, game, war, world, sky,
    light, morning, wind, stone, door, bridge, train, letter, mirror, angel, devil, wolf, lion, rose, crown, kingdom,
    journey, truth, memory, silence, dance, hunter, soldier, thief, doctor, daughter, brother, friend, hero, forest,
    desert, valley, harbor, tower, clock, window, machine]
  "A": [dark, wild, lost, last, little, golden, silent, broken, sweet, lonely, secret, blue, red, black, white, cold,
    perfect, beautiful, crazy, young, old, long, hidden, final, great, good, bad, happy, brave, quiet, strange, free,
    endless, burning, new]
  "V": [love, hold, follow, remember, find, call, leave, save, want, need, catch, kiss, forget, trust, tell, show,
    take, keep, miss, believe, watch, break, meet, carry, chase, know]
  "I": [run, dance, fly, stay, go, dream, wait, fall, sing, breathe, live, cry, shine, move, fight, walk, hold, carry]
  "E": [bike, lamp, sofa, kettle, guitar, jacket, printer, tent, mattress, blender, camera, umbrella, desk, watch,
    wallet, backpack, drill, helmet, scooter, candle, mug, rug, router, keyboard, fridge, toaster, ladder, chair,
    table, speaker]
  "K": [industries, systems, partners, labs, bank, media, consulting, motors, foods, energy, health, technologies,
    group]
  "D": [kitchen, house, corner, garden, lodge, grill, inn, place, court, table, room, plaza]

shapes:
  title: [A N, the A N, the N, N, N of the N, A A N, V me, V the N, i V you, don't I, don't V me, N in the N, N and N,
    a A N, you're A, we I, my A N, how to V a N, N on the N, when you I, P's N, P and the A N, what i V, all the Ns,
    no N, born to I, it's a A N, A N 2, my N will I, I on, i want to I, you make me I, V your N, a N for P,
    where the N is, who will V me, A and A, I away, once upon a N, man who would I, we are the Ns, N to N, i'm not A,
    can't V you, this is my N, I with me, bring the N down, N from T, a N of Ns and Ns, P, P S, Ns of T, A Ns]
  organization: [S, X, X, S K, S K, S & S, T K, A N K]
  venue: [S's, P's, P's D, S D, A N, A N D, N and N, T D, casa P]
  brand: [S's, P's, S, S, A N, N D]
  band: [Ns, A Ns, S brothers, T Ns]
  definite: [A N, A N, N, N of the N, N's N, A N of T]
  thing: [E]
  product: [S E, N E, X E]
  district: [S county, S park, S square, T airport, T station, S beach, S heights]

street_names: [oak, maple, church, mill, high, lake, hill, river, union, king, station, bridge, "2nd", "9th", "14th",
  "42nd"]
street_kinds: [street, street, avenue, road, st, st., ave, boulevard, blvd, drive, lane, rd]
quarters: [downtown, downtown, central, north, south, east, west]
landmarks: [train station, convention center, university, harbor, zoo, stadium, city hall, beach, mall, cathedral,
  bus terminal, international airport, hospital, museum, park, city center, waterfront, airport]
languages: [dutch, polish, korean, hindi, turkish, russian, hebrew, finnish, portuguese, mandarin, german, czech]

# These mean the city.
city_named_states: [new york, washington]

# What a search may say of any goods. N stands for a number.
specifications: [N inch, N inch, N in, N gb, Ngb, N oz, N ft, N pack, N piece, N l, Nw, N x N, N mm, N lb, N qt, N person,
  N in N, set of N, N cup]
qualities: [compact, lightweight, healthy, easy, simple, homemade, classic, wireless, portable, small, large, mini,
  soft, spicy, sweet, crispy, creamy, fancy, modern, vintage, organic, natural, durable, quiet, heavy duty, outdoor,
  indoor, men's, women's, kids, baby, winter, summer, beginner, advanced, traditional, hot, cold, fresh]
extremes: [softest, warmest, coolest, lightest, heaviest, toughest, strongest, thinnest, brightest, quietest, loudest,
  safest, cleanest, cosiest, prettiest, fanciest, sweetest, spiciest, mildest, crunchiest, healthiest, tastiest, scariest,
  saddest, weirdest, friendliest, most comfortable, most durable, most stylish, most romantic, most filling, most exciting]
occasions: [a party, a rainy day, a crowd, my kids, my dad, beginners, travel, the office, a gift, the weekend, camping,
  a wedding, a birthday, the holidays, small spaces, everyday use, a picnic, students, hot weather, two, guests]
