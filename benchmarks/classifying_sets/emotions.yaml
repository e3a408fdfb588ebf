# Short posts, by emotion. Made up and model-labelled.
joy:
  description: Feels happy or delighted
  examples:
  - Best day I've had in years!
  - i cant stop smiling since she said yes
  texts:
  - We danced in the kitchen until two
  - the sun is out and everything feels easy
  - Got the puppy today and my heart is bursting
  - i feel so light and cheerful this morning
  - haha what a brilliant night that was
  - Woke up singing, no idea why
  - life is pretty sweet right now
  - YES we won the cup!!!
  - i feel content just sitting here with my tea
sadness:
  description: Feels unhappy, low or bereaved
  examples:
  - I cried the whole way home
  - the house is so empty without him
  texts:
  - i just feel hollow lately
  - Found her old collar in a drawer and had to sit down
  - nothing seems worth getting up for
  - We buried Grandad today.
  - i feel like a grey cloud follows me everywhere
  - Nobody came to my birthday
  - it hurts knowing we'll never talk again
  - another night eating alone and trying not to weep
  - i miss how things were
anger:
  description: Feels furious or irritated
  examples:
  - How DARE they tow my car
  - i swear if he interrupts me once more
  texts:
  - Three hours on hold. Three. Hours.
  - she took credit for my work and my blood is boiling
  - I slammed the door so hard the frame cracked
  - i feel so resentful that they lied to my face
  - Get your dog off my lawn, I've told you ten times
  - whoever stole my bike, I hope you rot
  - im sick of being treated like an idiot
  - This referee is a joke and I want to scream
  - i feel cranky and everyone is getting on my nerves
fear:
  description: Feels scared or anxious
  examples:
  - Someone is trying the back door
  - my hands shake whenever i think about the biopsy
  texts:
  - I can't look down, please don't let go
  - what if the plane doesn't make it
  - i feel uneasy walking past that alley
  - The sirens started and we hid under the stairs
  - layoffs are tomorrow and i cant sleep
  - That dog is off its lead and coming at me
  - i keep checking the locks
  - My heart pounds every time the phone rings
  - i feel so vulnerable out here at night
surprise:
  description: Feels astonished by something unexpected
  examples:
  - Wait, they're twins?!
  - I opened the door and there stood my brother from Peru
  texts:
  - no way, it's snowing in June
  - Did not see that ending coming
  - i was stunned to hear she'd quit
  - Whoa, when did you get so tall
  - my jaw hit the floor
  - Turns out the quiet intern owns the company
  - i feel dazed, it came out of nowhere
  - Huh, I had no idea they were married
  - you're kidding, that's really him?
disgust:
  description: Feels revolted
  examples:
  - There was a hair baked into the bread
  - ugh the fridge smells like something died
  texts:
  - He picked his nose and then shook my hand
  - maggots. in the bin. everywhere.
  - i nearly gagged at the state of that toilet
  - The way he leers at the waitresses makes my skin crawl
  - ew who leaves toenails on the sofa
  - That slimy texture turned my stomach
  - i feel sick at how they treat those animals
  - Mould all over the shower, vile
  - yuck, warm sour milk
love:
  description: Feels affection for someone
  examples:
  - I'd choose you again every single day
  - my heart melts when he falls asleep on my shoulder
  texts:
  - Forty years and she still gives me butterflies
  - i adore my little sister more than anything
  - You're my favourite person
  - i feel so tender toward him when he's reading
  - can't wait to grow old with you
  - Holding my newborn, I'd do anything for her
  - i cherish every minute with them
  - he is my whole world
  - i think im falling for her
guilt:
  description: Feels at fault for something done
  examples:
  - I shouldn't have shouted at her
  - it's my fault the cat got out
  texts:
  - I lied to Dad and it's eating at me
  - i feel awful for forgetting his birthday
  - If I'd visited more, maybe she wouldn't have been alone
  - I let the whole team take the blame for my mistake
  - i owe you an apology and i know it
  - I keep replaying what I did to him
  - ate my flatmate's cake and cant look her in the eye
  - I wish I could take back those words
  - i feel bad about leaving them with all the work
pride:
  description: Feels pleased with an achievement
  examples:
  - That's my daughter up there getting her diploma
  - I built this table with my own hands
  texts:
  - first in my family to finish university
  - Ran the whole marathon without stopping, go me
  - i feel accomplished after shipping that project
  - Look what my students made!
  - one year sober today and holding my head high
  - Our little town raised more than the whole city
  - i earned every bit of this promotion
  - Nailed the solo, if I say so myself
  - my boy stood up to the bully
gratitude:
  description: Feels thankful
  examples:
  - Thanks so much for the lift
  - I owe the nurses everything
  texts:
  - couldn't have done it without you all
  - A stranger handed in my wallet, bless them
  - i feel blessed to have such helpful neighbours
  - You really didn't have to, that's so kind
  - much appreciated, mate
  - 'To whoever shovelled my drive: you''re an angel'
  - i will never forget what she did for us
  - Cheers for covering my shift
  - it means a lot that you came
