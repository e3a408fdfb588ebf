# Messages to an online shop, by intent. Made up and model-labelled.
order_status:
  description: Asks where an order is or how far along it is
  examples:
  - Where's my stuff?
  - Can you tell me if 48812 has left the warehouse
  texts:
  - I bought a lamp on Monday, any news on it?
  - It still says processing, what does that mean
  - has my order shipped yet
  - I'd like an update on what I bought last night
  - Is there a way to follow the parcel?
late_delivery:
  description: The promised delivery date has passed and the parcel has not come
  examples:
  - It was due Tuesday and it's now Friday.
  - Still waiting, three days past the date you gave
  texts:
  - You promised next day. It has been a week.
  - why is my parcel taking so much longer than you said
  - The estimate keeps slipping back
  - my daughter's present should have been here by now
  - The courier missed the slot again and nothing came
marked_delivered_not_received:
  description: Tracking says delivered but the customer has no parcel
  examples:
  - Tracking says it came but there's nothing on my porch
  - The app claims I signed for it. I did not.
  texts:
  - I got a photo of a door that isn't mine
  - says delivered at 2pm, I was home and nobody knocked
  - You say it was left in a safe place, I've looked everywhere
  - My order shows as complete but I never got it
  - email says it's arrived but my mailbox is empty
delivery_options:
  description: Which ways of shipping are offered
  examples:
  - Do you do next day?
  - Can I have it sent to a locker
  texts:
  - What couriers can I pick from?
  - is Saturday delivery a thing
  - Is there anything faster than standard?
  - Could I choose an evening slot
  - How can things be sent to me
shipping_cost:
  description: How much delivery costs
  examples:
  - How much is postage?
  - What do I need to spend to get it sent free
  texts:
  - is there a charge for delivering a sofa
  - Why is it 9 dollars just to send a pair of socks
  - What does express come to?
  - do I pay extra for shipping on two items
  - price for sending to a PO box?
international_shipping:
  description: Whether orders can be sent abroad
  examples:
  - Do you send to Norway?
  - I live in Japan, can I order
  texts:
  - Which countries do you deliver to?
  - can it go overseas to my son
  - I'm moving to Canada, will you still ship to me
  - Do you post outside the EU
  - is Australia covered
change_delivery_address:
  description: Wants an existing order sent to another address
  examples:
  - I put my old flat on the order by mistake
  - Can you send it to my office instead
  texts:
  - wrong house number, it should be 41
  - I won't be home, please redirect it to my mum's
  - The postcode on my order has a typo
  - need to update where the parcel goes
  - I moved yesterday and there's an order on the way
cancel_order:
  description: Wants to stop an order before it is sent
  examples:
  - Please stop the order I just made
  - I don't want it any more, don't send it
  texts:
  - ordered twice by accident, kill one
  - How do I call off a purchase?
  - my kid bought this without asking, can it be undone before it ships
  - Is it too late to back out?
  - Scrap order 5521 please
edit_order:
  description: Wants to add, remove or alter items in an order already placed
  examples:
  - Can I add a belt to what I just bought
  - I meant to order 3 not 2
  texts:
  - I picked blue at checkout but want the green, it hasn't shipped
  - take the candles off but leave the rest
  - forgot to put batteries in, can you include them
  - I need to modify my order
  - Could you switch the quantity before packing
damaged_item:
  description: The product arrived broken or marked
  examples:
  - The mug came in pieces
  - There's a crack right across the screen, just unboxed it
  texts:
  - box was crushed and the shade is dented
  - the shirt has a tear in the sleeve
  - Shampoo leaked over everything in the parcel
  - One table leg was snapped when I opened it
  - arrived scratched all over
wrong_item_received:
  description: The parcel held a different product from that ordered
  examples:
  - I ordered a kettle and got a toaster
  - These are red, I asked for black
  texts:
  - this isn't what I bought
  - You've sent me somebody else's order
  - The box says size 9 but I ordered 7
  - I got the paperback rather than the hardcover I paid for
  - different model in the box than on my invoice
missing_item:
  description: The parcel came but part of the order was not in it
  examples:
  - Only two of the three came
  - There are no screws in the box
  texts:
  - the charger wasn't included
  - Parcel arrived, but no socks inside
  - I paid for a set of six and count five
  - The slip lists a book that isn't here
  - half of my order isn't in the package
return_policy:
  description: Asks about the rules for sending things back
  examples:
  - How long do I have to send something back?
  - Can sale things be returned
  texts:
  - do you take back opened cosmetics
  - If it doesn't suit me, what are my rights
  - Does it need the tags still on?
  - are earrings returnable
  - What's the window for changing my mind after delivery
start_return:
  description: Wants to send a product back now
  examples:
  - I want to send these boots back
  - Need a label to post this back to you
  texts:
  - How do I return the blender I got yesterday
  - please arrange a collection, I'm not keeping the chair
  - It's not for me. Where do I mail it?
  - Set up a return for order 1189
  - I'd like to give this back
exchange_size:
  description: Wants the same product in another size
  examples:
  - Too tight, can I get the next one up
  - These jeans are huge, swap for a 30?
  texts:
  - I need a medium instead of the large that came
  - the ring doesn't fit, could you trade it for a smaller one
  - can I swap for a bigger pair
  - Love the coat but the sleeves are short, want the L
  - Shoes pinch. Half a size more please
refund_not_received:
  description: A refund was promised but the money has not come
  examples:
  - You got my return two weeks ago and I have no money back
  - Still nothing on my statement from the cancelled order
  texts:
  - You said 5 days for the refund, it's been 12
  - where is my money for the dress I sent back
  - I was told I'd been reimbursed but can't see it
  - the credit never showed up
  - How much longer until I'm paid back?
request_refund:
  description: Asks for money back
  examples:
  - I want my money back
  - This is rubbish, reimburse me
  texts:
  - Can I get a refund rather than a replacement
  - give me back what I paid
  - I'd like to be repaid for this order
  - How do I claim a refund
  - Not happy, please put the amount back on my card
charged_twice:
  description: One order was billed two times
  examples:
  - There are two identical payments to you
  - You took 59.99 and then 59.99 again
  texts:
  - one order, two charges
  - I've been double billed
  - Why do I see the same amount twice
  - My statement has a duplicate from your shop
  - paid once but it came out two times
payment_failed:
  description: Payment does not go through at checkout
  examples:
  - Checkout keeps rejecting my Visa
  - It says transaction unsuccessful
  texts:
  - can't pay, it errors every time
  - PayPal bounces me back to the basket
  - My card works elsewhere but not with you
  - tried three cards, none go through
  - why was I declined
payment_methods:
  description: Which ways of paying are accepted
  examples:
  - Do you take Amex?
  - Can I pay in instalments
  texts:
  - is cash on delivery possible
  - What can I pay with?
  - do you have Klarna
  - Would a cheque be ok
  - Is Apple Pay accepted
promo_code_not_working:
  description: A discount code is refused
  examples:
  - SAVE10 says invalid
  - The voucher from your email won't apply
  texts:
  - I typed the coupon and the total is the same
  - it tells me my code expired but it's good until June
  - discount isn't coming off at checkout
  - Your welcome offer gets rejected
  - Why won't it take my student code
current_discounts:
  description: Asks what sales or offers there are
  examples:
  - Any deals on right now?
  - When's your next sale
  texts:
  - do nurses get money off
  - Is there a code for first-time buyers?
  - will there be Black Friday offers
  - Got any coupons
  - anything reduced this week
price_match:
  description: Wants a lower price seen elsewhere to be matched
  examples:
  - Argos has it for 20 less, will you do the same?
  - Do you beat competitors' prices
  texts:
  - found it cheaper on another site
  - If I show you a lower price, will you honour it
  - Same drill is 79 down the road, can you meet that
  - your rival sells this for less
  - Can you come down to Amazon's price
gift_card_balance:
  description: How much is left on a gift card
  examples:
  - How much is left on my voucher card
  - I got a gift card and don't know what's on it
  texts:
  - check remaining credit on a present card
  - Did I use up all of the card my aunt gave me?
  - what's my gift certificate worth now
  - Is there still money on this e-gift
  - where do I see the amount on a store card I was given
gift_wrapping:
  description: Wants an order wrapped or sent with a message
  examples:
  - Can you wrap it?
  - I want to include a birthday note
  texts:
  - is there a nice box option, it's a present
  - Can it come with a ribbon and no price on it
  - do you do festive paper
  - I'd like it to arrive ready to give
  - Add a card saying congratulations
out_of_stock_restock:
  description: When a sold-out product will be back
  examples:
  - When will the grey one be back?
  - It's sold out, are you getting more
  texts:
  - tell me when size 8 is available again
  - Is this gone for good?
  - any date for new stock of the desk
  - Can I be notified when you have them
  - been unavailable for weeks, is more coming
product_details:
  description: Asks about a product's materials, measurements or features
  examples:
  - Is the jumper real wool?
  - How wide is the bookcase
  texts:
  - does this speaker have bluetooth
  - Can the pan go in the oven?
  - what's the battery life
  - Is it waterproof
  - how heavy is the tent
size_guide:
  description: Help choosing a size before buying
  examples:
  - I'm a US 6, what should I order
  - Do these run small?
  texts:
  - is there a measurement chart
  - 34 inch waist, M or L?
  - How do I measure my head for the helmet
  - what size for a tall 9 year old
  - Not sure which fit to pick
warranty_claim:
  description: A product has stopped working within its guarantee
  examples:
  - The vacuum died after five months
  - Is my watch still under guarantee? It has stopped
  texts:
  - headphones quit in one ear, bought in March
  - It came with two years' cover and now it won't turn on
  - I need a repair under warranty
  - motor burnt out in under a year
  - The zip failed and it has a lifetime promise
invoice_copy:
  description: Wants a receipt or invoice
  examples:
  - I need a VAT receipt
  - Can you resend the bill for my order
  texts:
  - my accountant wants proof of purchase
  - Where do I download invoices
  - lost the receipt, need another
  - Please email a PDF of what I paid with the company name
  - need paperwork for expenses
reset_password:
  description: Cannot remember the password
  examples:
  - I forgot my password
  - can't remember my login secret, help
  texts:
  - Send me a link to choose a new password
  - The reset email never comes
  - how do I get back in, no idea what my pass is
  - It says wrong password and I'm out of guesses
  - need new log in credentials
account_hacked:
  description: Someone else has used the account
  examples:
  - There are orders here that I never placed
  - Somebody changed my email without me
  texts:
  - I got a login alert from another country
  - I think a stranger is in my account
  - my points were spent and it wasn't me
  - There's an address I don't know in my profile
  - someone's been shopping as me
delete_account:
  description: Wants the account and its data removed
  examples:
  - Close my account
  - Erase everything you hold on me
  texts:
  - I want to leave for good, remove my profile
  - how do I get rid of my membership and data
  - Please wipe me from your system
  - I no longer want to be registered
  - deactivate me permanently
edit_personal_details:
  description: Wants to change name, phone or email on the account
  examples:
  - I got married and have a new surname
  - Update my mobile number
  texts:
  - my email's changed
  - You spelled my name wrong in my profile
  - How do I correct my date of birth
  - need to put in a new contact number
  - change the email you have for me
unsubscribe_newsletter:
  description: Wants no more marketing messages
  examples:
  - Stop emailing me
  - Too many promos, take me off the list
  texts:
  - how do I opt out of the texts
  - I never asked for this spam
  - No more catalogues please
  - turn off marketing
  - I don't want the weekly mail
loyalty_points:
  description: Asks about earning or using reward points
  examples:
  - How many points do I have
  - My last order didn't earn any rewards
  texts:
  - do points expire
  - What can I redeem my stars for?
  - how does the members' scheme work
  - When do I reach gold tier
  - can I put my rewards toward this
store_opening_hours:
  description: When a shop is open
  examples:
  - What time do you shut today
  - Is the Leeds branch open on Sunday?
  texts:
  - are you open on boxing day
  - How early can I come in
  - hours for the mall location
  - Will the shop still be open at 8
  - when do the doors open
click_and_collect:
  description: Picking up an online order in a shop
  examples:
  - Can I order online and fetch it myself
  - Is my order ready to pick up
  texts:
  - what ID do I bring to the counter to get my order
  - How long will the branch hold my parcel?
  - can my husband pick it up from the store for me
  - Where in the shop do I go for web orders
  - I'd rather get it from your store than have it posted
talk_to_human:
  description: Wants a person rather than a bot
  examples:
  - Agent please
  - I don't want a robot
  texts:
  - is there a real person there
  - Put me through to somebody
  - what number can I ring
  - Let me speak with your staff
  - you're not understanding, get me an operator
complaint_about_staff:
  description: An employee or driver behaved badly
  examples:
  - Your driver swore at me
  - The woman on the till was so rude
  texts:
  - your agent hung up on me
  - I want to report how the manager treated my mother
  - The assistant rolled his eyes and walked off
  - I was laughed at by your employees
  - the chat rep was insulting
