# Lines of news, by topic. Made up and model-labelled.
Politics:
  description: Government, elections and parties
  examples:
  - The prime minister survived a confidence vote by nine ballots.
  - Senators left for recess with the border bill still stalled.
  texts:
  - Turnout in the runoff was the lowest since 1994.
  - The opposition leader promised to abolish the upper house.
  - Coalition talks collapsed after the Greens walked out.
  - The governor vetoed the redistricting map.
  - Two ministers resigned ahead of the party conference.
  - A new poll puts the mayor six points behind her challenger.
Business & finance:
  description: Companies, markets and the economy
  examples:
  - Shares in the grocer fell 8% after a profit warning.
  - The central bank held rates at 4.25%.
  texts:
  - The two airlines agreed a $3bn merger.
  - Factory orders rose for a third month.
  - The carmaker will cut 2,000 jobs to restore margins.
  - Oil slid below $70 as traders took profits.
  - The chip designer priced its listing above the range.
  - Retailers report their weakest December in a decade.
Sport:
  description: Games, athletes and competitions
  examples:
  - Okafor scored twice as United came from behind.
  - She took the third set on a tie-break to reach the semi-final.
  texts:
  - Rain ended play with the tourists on 212 for 4.
  - The Kenyan broke the course record by eleven seconds.
  - The club has sacked its coach after five straight defeats.
  - A late pit stop cost him the podium.
  - The quarterback signed a four-year, $160m extension.
  - The champion was stopped in the ninth round.
Technology:
  description: Computers, software and gadgets
  examples:
  - The update lets phones translate calls without a connection.
  - A flaw in the router's firmware exposes millions of devices.
  texts:
  - The start-up's model writes code from a sketch.
  - Its new laptop has a folding screen and no ports.
  - The browser will block third-party cookies from March.
  - Engineers moved the service to a new database overnight.
  - The headset tracks the wearer's eyes to save power.
  - The messaging app was down for three hours.
Science:
  description: Research and discoveries
  examples:
  - The telescope found water vapour around a distant planet.
  - A jawbone pushes the species back by 100,000 years.
  texts:
  - Physicists measured the muon more precisely than ever.
  - Octopuses appear to dream, a study suggests.
  - The probe returned 120 grams of asteroid dust.
  - Chemists made a ring of pure carbon.
  - The genome of a fern is the largest yet read.
  - Mathematicians found a single tile that never repeats.
Health:
  description: Medicine, illness and care
  examples:
  - Measles cases have tripled among the unvaccinated.
  - The pill cut the risk of stroke by a fifth.
  texts:
  - Waiting lists for hip operations reached a record.
  - Doctors urge over-50s to get screened for bowel cancer.
  - Poor sleep is linked to higher blood pressure.
  - Pharmacies are running short of insulin.
  - One teenager in five reports anxiety.
  - Surgeons transplanted a kidney into a two-year-old.
Entertainment:
  description: Film, music, television and celebrities
  examples:
  - The sequel took $90m on its opening weekend.
  - The singer announced her first tour in seven years.
  texts:
  - The drama swept the awards with six wins.
  - The sitcom will end after its fifth season.
  - The band's drummer has quit to go solo.
  - He will play the villain in the next spy film.
  - The festival's headliners were revealed on Friday.
  - The reality star confirmed her engagement.
Crime:
  description: Offences, police and trials
  examples:
  - A man was charged after a stabbing outside a nightclub.
  - Thieves tunnelled into the jeweller's vault.
  texts:
  - The jury convicted her of poisoning her husband.
  - Officers seized 400 kg of cocaine at the port.
  - The gang tricked pensioners out of their savings.
  - Detectives appealed for witnesses to the shooting.
  - The arsonist was jailed for twelve years.
  - Car thefts rose by a third in the county.
Environment:
  description: Climate, pollution and wildlife
  examples:
  - Arctic sea ice shrank to its second-lowest extent.
  - Sewage was released into the river 300 times last year.
  texts:
  - Clearing of the rainforest slowed by half.
  - The reef has bleached for the fifth time in eight years.
  - Beavers are back in the valley after four centuries.
  - Emissions from coal hit a new high.
  - Microplastics were found on every beach surveyed.
  - Farmland bird numbers keep falling.
Travel:
  description: Holidays, destinations and getting there
  examples:
  - Ten quiet Greek islands to visit in September.
  - The night train to Vienna now has private cabins.
  texts:
  - How to see Kyoto in three days.
  - The hotel sits above a cove reached only by boat.
  - Visitors will no longer need a visa for short stays.
  - 'Pack light: hand luggage rules are changing.'
  - A road trip along Chile's southern highway.
  - The best hostels for solo backpackers.
Food & drink:
  description: Cooking, restaurants and drinks
  examples:
  - Roast the squash until its edges catch, then add the sage.
  - The bistro's tasting menu is worth the wait.
  texts:
  - Five crisp whites for under a tenner.
  - Why your sourdough is not rising.
  - A weeknight curry in twenty minutes.
  - The chef ferments everything, even the butter.
  - Oat flat whites are overtaking lattes.
  - This lemon tart needs only five ingredients.
Education:
  description: Schools, universities and learning
  examples:
  - Maths results fell for the second year.
  - Tuition fees will rise in the autumn.
  texts:
  - Heads say they cannot recruit physics teachers.
  - Phones will be banned from classrooms.
  - The college is dropping its entrance exam.
  - One pupil in five is persistently absent.
  - The new curriculum brings back handwriting.
  - Fewer undergraduates are choosing languages.
