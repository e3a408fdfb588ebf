# Messages to a phone company, by intent. Made up and model-labelled.
NoSignal:
  description: The phone has no mobile reception
  examples:
  - Zero bars since this morning
  - My phone says emergency calls only
  texts:
  - no service anywhere in my house
  - It keeps searching for network
  - I can't get reception at work
  - The little antenna has a cross on it
  - lost all connection to the mobile network
DroppedCalls:
  description: Calls cut off partway
  examples:
  - Calls cut out after a minute
  - I keep losing people mid sentence
  texts:
  - every conversation just ends by itself
  - Had to ring my boss back four times
  - the line goes dead while I'm talking
  - Why do my calls disconnect
  - phone hangs up on its own
SlowInternet:
  description: The connection works but is slow
  examples:
  - Pages take forever
  - I pay for 500 and get 12
  texts:
  - Netflix buffers all evening
  - downloads are crawling
  - Speed test is terrible today
  - it's like dial-up
  - Why is everything lagging online
BroadbandOutage:
  description: Home internet is completely down
  examples:
  - No internet at home at all
  - Is the whole street offline?
  texts:
  - red light on the box and nothing loads
  - Broadband's been dead since the storm
  - is there a fault in my area
  - We've had no connection for two days
  - when will the fibre be back
RouterSetup:
  description: Help installing a new router
  examples:
  - The new hub came, which cable goes where
  - How do I install the modem
  texts:
  - first time plugging in the box, what now
  - Where should I connect the grey wire?
  - need instructions for the router
  - Can you walk me through getting the new kit online
  - how to configure the gateway you sent
ChangeWifiPassword:
  description: Wants a new wireless password
  examples:
  - My neighbour knows my wifi key, I want a new one
  - How do I set a different wireless passcode
  texts:
  - make the network password something easier
  - I want to lock my ex out of the wifi
  - where do I edit the WPA key
  - Can I pick my own code for the wifi
  - change the key printed on the router
ActivateSim:
  description: Getting a new SIM to work
  examples:
  - Got the new SIM, how do I start it
  - the chip came in the post, what next
  texts:
  - How do I switch on my new line
  - I put the card in, does it need registering?
  - please enable the sim you sent
  - How long until my replacement SIM goes live
  - need to get this sim going
EsimSupport:
  description: Asks about digital SIMs
  examples:
  - Do you do eSIM?
  - Can I go without a physical card
  texts:
  - I need the QR code for a digital sim
  - My iPhone has no tray, will it work with you
  - is a virtual SIM available
  - can I convert to embedded sim
  - Does my watch's built-in SIM work on your network
SimLockedPuk:
  description: The SIM is blocked after wrong PINs
  examples:
  - It's asking for a PUK
  - I typed the PIN wrong three times
  texts:
  - my toddler blocked the sim
  - Need the eight digit unblocking code
  - SIM says locked, enter code
  - too many pin attempts and now I'm stuck
  - Where do I find my unlock key for the sim
UnlockPhone:
  description: Wants the handset to work on other networks
  examples:
  - I want to use this handset with another carrier
  - Is my phone tied to you?
  texts:
  - need a network unlock code
  - It rejects a foreign SIM, can you free it
  - selling my Samsung and the buyer's on Vodafone
  - remove the carrier restriction
  - Make my device work on any provider
LostOrStolenPhone:
  description: The handset is lost or was stolen
  examples:
  - Someone snatched my phone
  - I left it in a taxi
  texts:
  - can't find my mobile anywhere, block it
  - I was mugged, please bar the line
  - my handset's gone missing
  - Pickpocketed on the metro
  - dropped it somewhere on a hike and it's gone
KeepMyNumber:
  description: Moving an existing number to this provider
  examples:
  - Can I bring my number with me
  - I have a PAC code from my old network
  texts:
  - how do I port in
  - I'm joining you but don't want new digits
  - Will I have to tell everybody a new number if I switch to you
  - transfer my current number over
  - When will my old number move across
ChangeMyNumber:
  description: Wants a different phone number
  examples:
  - I want a new number
  - Can I have different digits, these are hard to remember
  texts:
  - give me a fresh phone number
  - The last owner's friends keep ringing, swap my number
  - is it possible to pick another number
  - I need to replace my number for safety
  - How much to get a new mobile number
BlockSpamCalls:
  description: Wants unwanted calls stopped
  examples:
  - Robocalls all day, make it stop
  - How do I bar a caller
  texts:
  - scammers keep ringing me
  - Can you filter telemarketers?
  - I get ten nuisance calls a day
  - stop withheld numbers reaching me
  - Someone keeps phoning about an accident I never had
Voicemail:
  description: Setting up or listening to voice messages
  examples:
  - How do I hear my messages
  - change my answerphone greeting
  texts:
  - I can't get into my mailbox for missed calls
  - Turn off the answering service
  - callers say they can't leave a message
  - what number do I dial to listen to recordings
  - It goes to the recorded greeting too quickly
RoamingCharges:
  description: The cost of using the phone abroad
  examples:
  - What will data cost in Turkey
  - Is it free to use my phone in Spain?
  texts:
  - how much are texts when I'm in the US
  - Will I pay extra on holiday
  - I got billed 80 for using maps in Morocco
  - daily fee overseas?
  - price of receiving calls while travelling
RoamingNotWorking:
  description: The phone does not work abroad
  examples:
  - Landed in Rome and nothing works
  - No data since I crossed the border
  texts:
  - I'm in Thailand and can't call
  - My phone won't join any network here in Mexico
  - abroad and texts fail
  - It worked at home but not on this trip
  - why can't I get online in France
InternationalCallRates:
  description: The cost of calling other countries from home
  examples:
  - How much to ring India
  - price per minute to a Polish landline
  texts:
  - I call my mum in Ghana a lot, what's the rate
  - Are calls to Ireland included?
  - is there a bundle for phoning overseas
  - what does it cost to dial Brazil from here
  - cheap way to call abroad from home
CheckDataUsage:
  description: How much data has been used or is left
  examples:
  - How many gigs have I got left
  - Am I near my limit?
  texts:
  - show what I've used this month
  - How much of my allowance is gone
  - where can I see my consumption
  - Did I use a lot of internet yesterday
  - remaining MB please
BuyExtraData:
  description: Wants more data this month
  examples:
  - I ran out, can I get 5GB more
  - Add a data booster
  texts:
  - need a bit more internet until Friday
  - Sell me another gig
  - can I top up my allowance just this once
  - I want a one-off data pack
  - Out of data, what add-ons are there
UpgradePlan:
  description: Wants a bigger monthly plan
  examples:
  - Move me to unlimited
  - I need a bigger package every month
  texts:
  - can I go up a tier
  - I'd like the faster fibre deal
  - My tariff isn't enough any more
  - switch me to premium
  - What's the next plan above mine
DowngradePlan:
  description: Wants a smaller or cheaper plan
  examples:
  - I'm paying for more than I use
  - Put me on something cheaper
  texts:
  - can I drop to the basic tariff
  - I need to cut my monthly cost
  - Don't need unlimited any more
  - go down to 10GB a month
  - Is there a smaller package I can move to
CancelContract:
  description: Wants to end the service
  examples:
  - I'm leaving
  - End my agreement
  texts:
  - how do I terminate
  - I want to give my 30 days' notice
  - Disconnect me at the end of the month
  - I'm done with you, close the line
  - stop my subscription
EarlyTerminationFee:
  description: What it costs to leave before the contract ends
  examples:
  - What's the penalty for leaving now
  - How much to get out six months early
  texts:
  - is there an exit charge
  - Why was I billed 200 for quitting
  - Would I owe anything if I left before the term's up
  - cost of breaking the contract
  - what's the buyout amount
ContractEndDate:
  description: When the contract runs out
  examples:
  - When is my contract up
  - How many months have I got left
  texts:
  - am I still in my minimum term
  - What day does my deal expire?
  - when am I free to go
  - Is my two years over yet
  - date my commitment finishes
BillHigherThanExpected:
  description: The bill is more than usual
  examples:
  - Why is it 74 this month, it's usually 30
  - My bill has shot up
  texts:
  - there's an extra charge I don't understand
  - This is way more than I agreed to
  - you've overcharged me
  - What are all these additional costs
  - the amount doubled
PayBill:
  description: Wants to pay now
  examples:
  - I want to settle up
  - How do I pay what I owe
  texts:
  - take this month's payment from my card
  - Where can I clear my balance?
  - let me pay now
  - Can I pay over the phone today
  - ready to make a payment
PaymentExtension:
  description: Needs more time to pay
  examples:
  - I can't pay until the 28th
  - Lost my job, can I have longer
  texts:
  - could I spread what I owe
  - Please don't cut me off, I get paid next week
  - need a few more days for the bill
  - Can the due date be pushed back this once
  - money's tight, can I pay late
BookTechnician:
  description: Wants an engineer to visit
  examples:
  - Send someone to look at the line
  - I need an engineer
  texts:
  - can a tech come on Thursday
  - Please arrange a home visit
  - I'd like to schedule a repair person
  - When's the first slot for somebody to come out
  - get a guy round to fix the socket
TechnicianDidNotArrive:
  description: The engineer missed the appointment
  examples:
  - I waited in all day and nobody came
  - Your engineer was due at 9, it's 2
  texts:
  - no show again
  - I took a day off for nothing, where was he
  - The installer never turned up
  - appointment window's over and no one's here
  - Is the repair man still coming? He's hours late
MovingHouse:
  description: Taking the service to a new home
  examples:
  - We're relocating next month
  - Can I take my broadband to the new flat
  texts:
  - need the line moved to another address
  - I get the keys on the 3rd, can the internet follow
  - what happens to my service when I move
  - Transfer everything to our new place
  - changing homes soon
CoverageCheck:
  description: Whether the network reaches a place
  examples:
  - Do you have 5G in Bristol
  - Is fibre available on my road?
  texts:
  - will it work in the Highlands
  - Is there a map of where you reach
  - how good is your network in rural Wales
  - Before I join, do you serve my village
  - can I get you at this postcode
ParentalControls:
  description: Restricting what children can reach
  examples:
  - Block adult sites for my son
  - Can I turn off the kids' internet at 9
  texts:
  - how do I filter content
  - I want to limit what my daughter sees online
  - Is there a child safe mode
  - stop my teenager going on gambling pages
  - set screen time for the children
TradeInDevice:
  description: Selling an old handset to the provider
  examples:
  - What'll you give me for my old iPhone
  - Can I part exchange my handset
  texts:
  - do you buy used phones
  - I want credit for my previous device
  - is a cracked Pixel worth anything to you
  - How do I send in my old one for money off
  - swap old phone toward a new one
