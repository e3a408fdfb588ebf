# Hotel reviews, each under every aspect that it speaks of. Made up and model-labelled.
cleanliness:
  description: How clean the room or hotel was
  examples:
  - The bathroom was spotless.
  - Dust on every surface and stains on the carpet.
  texts:
  - Hair in the shower and the manager just shrugged.
  - Immaculate rooms, smiling receptionists, and a short walk to the station.
  - Sticky floors, and the sheets had not been washed.
  - Comfy king size, sparkling bathroom.
  - Cockroach in the sink.
  - Housekeeping kept it gleaming.
  - The infinity pool is stunning, though leaves and scum floated in it.
  - Mould on the ceiling and traffic roaring outside.
staff:
  description: How the employees behaved
  examples:
  - Reception could not have been kinder.
  - The porter ignored us.
  texts:
  - Hair in the shower and the manager just shrugged.
  - Immaculate rooms, smiling receptionists, and a short walk to the station.
  - Maria at the desk found us theatre tickets.
  - The waiter was rude and my steak was raw.
  - Everyone who works here goes out of their way.
  - The signal only reaches the lobby, and nobody at the desk cared.
  - The valet scratched our car and then denied it.
  - Builders drilling all day; no apology from management.
  - Tasty dinners, friendly owners, fair rates.
location:
  description: Where the hotel is and what is near it
  examples:
  - Two minutes from the old town.
  - It is miles from anything.
  texts:
  - Right by the beach, and cheap too.
  - Immaculate rooms, smiling receptionists, and a short walk to the station.
  - Close to all the museums but there's nowhere to put a car.
  - It's a long taxi ride from the centre.
  - Wonderful seafood on the terrace, steps from the harbour.
  - Half the cost of the place next door and just as central.
  - Handy for the airport.
  - Surrounded by bars and shops, with the metro across the road.
price:
  description: What the stay cost and whether it was worth it
  examples:
  - A bargain at sixty a night.
  - Far too expensive for what you get.
  texts:
  - Right by the beach, and cheap too.
  - They charge 35 a day to leave your car, on top of an already steep rate.
  - Great value.
  - Overpriced, and the breakfast is just toast.
  - My back still aches from that bed, and we paid 300 for it.
  - Half the cost of the place next door and just as central.
  - Not worth the money.
  - Tasty dinners, friendly owners, fair rates.
food:
  description: Breakfast, meals and the restaurant
  examples:
  - Lovely pastries in the morning.
  - Dinner was cold and bland.
  texts:
  - The omelettes were superb.
  - We did laps on the roof every morning before a huge buffet.
  - The waiter was rude and my steak was raw.
  - Overpriced, and the breakfast is just toast.
  - Wonderful seafood on the terrace, steps from the harbour.
  - The coffee was burnt and the eggs were powdered.
  - Tasty dinners, friendly owners, fair rates.
noise:
  description: How loud or quiet it was
  examples:
  - We could hear every word next door.
  - Not a sound all night.
  texts:
  - 'Slept badly: lumpy mattress and a nightclub downstairs.'
  - Trams rattle past from five in the morning.
  - Internet was quick and the room was silent, so I got lots done.
  - Paper-thin walls.
  - Children screaming in the pool until midnight.
  - Peaceful, with a firm mattress. Slept ten hours.
  - Builders drilling all day; no apology from management.
  - Mould on the ceiling and traffic roaring outside.
bed comfort:
  description: The mattress and pillows
  examples:
  - The mattress was like a cloud.
  - Springs dug into my back.
  texts:
  - 'Slept badly: lumpy mattress and a nightclub downstairs.'
  - Softest pillows I've ever had.
  - Comfy king size, sparkling bathroom.
  - My back still aches from that bed, and we paid 300 for it.
  - Peaceful, with a firm mattress. Slept ten hours.
  - The sofa bed sagged in the middle.
wifi:
  description: The internet connection
  examples:
  - The connection kept dropping.
  - Fast enough for video calls.
  texts:
  - Couldn't get online in our room.
  - Internet was quick and the room was silent, so I got lots done.
  - Heated pool, free wifi and free parking.
  - The signal only reaches the lobby, and nobody at the desk cared.
  - Emails took minutes to load.
parking:
  description: Where to leave a car
  examples:
  - There is a free garage underneath.
  - We circled for an hour to find a space.
  texts:
  - They charge 35 a day to leave your car, on top of an already steep rate.
  - Close to all the museums but there's nowhere to put a car.
  - Plenty of spaces right outside the door for our van.
  - Heated pool, free wifi and free parking.
  - The valet scratched our car and then denied it.
  - Tiny car park, full by six.
swimming pool:
  description: The pool
  examples:
  - The kids swam all day.
  - The pool was closed and green.
  texts:
  - We did laps on the roof every morning before a huge buffet.
  - The water was freezing, so nobody swam.
  - Heated pool, free wifi and free parking.
  - Children screaming in the pool until midnight.
  - The infinity pool is stunning, though leaves and scum floated in it.
none:
  texts:
  - We stayed three nights in May.
  - The lift was out of order.
  - The air conditioning did not work.
  - Came for my cousin's wedding.
  - The television had only four channels.
  - The curtains are a nice shade of blue.
