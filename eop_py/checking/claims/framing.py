"""Separates what an English answer asserts from courtesies and remarks about the sources."""

import re

from eop_py.core.pairs import has_words
from eop_py.toolkit.quantities import find_quantities


def _pattern(written: str) -> re.Pattern[str]:
    return re.compile(written.replace("'", "['\u2019]"), re.IGNORECASE)


_GIVEN = r"(?:given|provided|above|available|supplied|retrieved|structured|news|source|original)"
_SOURCE = (
    rf"(?:(?:the|these|this|those|your|both|all|any of the) )?(?:{_GIVEN} )*"
    r"(?:passages?|documents?|docs|articles?|texts?|contexts?|sources?|excerpts?|transcripts?|"
    r"information|(?:json )?data|search results?|materials?)"
    r"(?: #?\d+(?:(?:,| and|, and| &) (?:passage )?\d+)*)?"
    rf"(?: (?:that )?(?:you(?:'ve| have)? )?(?:{_GIVEN}|shared|gave(?: me)?|I have))*"
    rf"(?: in (?:json format|the (?:{_GIVEN} )*(?:passages?|documents?|context)))?"
)
# A document that is called by its kind: "your lease", "the fee schedule that I have".
_DOCUMENT = (
    r"(?:the|this|that|these|your|our|[\w-]+'s) (?:[\w&-]+ ){0,3}?"
    r"(?:polic(?:y|ies)|guide(?:line)?s?|guidance|manual|handbook|leaflet|schedule|faqs?|pages?|"
    r"documentation|docs|documents?|excerpts?|contract|agreement|lease|terms|wording|study|paper|"
    r"abstract|report|summary(?: of \w+)?|notes|minutes|changelog|datasheet|e-?mails?|thread|"
    r"records?|table|syllabus|recipe|snippets|results|materials?|details|information)"
    rf"(?: (?:that )?(?:{_GIVEN}|here|you(?:'ve)? (?:shared|sent|provided)|"
    r"I (?:have|found|can see)))?"
)
_SAYS = (
    r"(?:also |further |all )?(?:states?|says?|mentions?|notes?|explains?|indicates?|suggests?|"
    r"reports?|shows?|confirms?|highlights?)"
)
_COURTESY = (
    r"(?:sure(?: thing)?|certainly|of course|absolutely|ok(?:ay)?|alright|great|got it|no problem|"
    r"(?:hi|hello|hey|dear)(?: \w+)?|good (?:morning|afternoon|evening|news|luck)|enjoy|"
    r"congrat(?:ulation)?s(?: on [^,.!:;]{1,40})?|safe travels|no worries|don't worry|sadly|"
    r"luckily|fortunately|(?:great|bad) news|i'm afraid|"
    r"(?:that's an? |what an? )?(?:great|good|excellent|interesting) question|"
    r"thanks?(?: you)?(?: (?:so|very) much)?(?: for (?:asking|reaching out|your \w+))?|"
    r"(?:i'm |i am )?(?:so |very )?sorry|i apologi[sz]e(?: for (?:the|any) \w+)?|unfortunately|"
    r"(?:best|kind|warm) regards|cheers|you're welcome|as an ai(?: language model| assistant)?)"
)
_CONNECTIVE = (
    r"(?:however|additionally|also|furthermore|moreover|overall|therefore|thus|so|finally|lastly|"
    r"first(?:ly)?|second(?:ly)?|third(?:ly)?|next|then|in (?:addition|summary|conclusion|short)|"
    r"to (?:summari[sz]e|sum up|answer your question)|for (?:example|instance)|specifically|"
    r"similarly|meanwhile|alternatively|nevertheless|on the other hand|that said)"
)
_ACCORDING_TO = (
    r"(?:based (?:solely |only )?on|according to|from|per|looking at|as (?:\w+ed|per) (?:in|by))"
)
_OPENING = _pattern(
    rf"(?:[^\w$£€#(\"'“<>~.\u2212+-]+|{_COURTESY}(?:[,!.:]| [-\u2013\u2014]) (?:but )?|"
    rf"{_CONNECTIVE}, |"
    r"(?:summary|(?:the )?(?:short |quick )?answer|note|tip|overview|conclusion|tl;dr|step \d+|"
    r"bottom line|important|heads[ -]up)[:.] |(?:but|and) |so (?=you\b|your |it\b|the |there\b)|"
    r"(?:the (?:good|bad) news is|i'm afraid)(?: that|,)? (?!not\b|so\W*$)|"
    rf"{_ACCORDING_TO} (?:{_DOCUMENT}, |{_SOURCE},? )|{_SOURCE} {_SAYS} that,? |"
    rf"{_DOCUMENT} (?:also )?(?:states?|says?|notes?|explains?|specifies) that,? |"
    r"it(?:'s| is) (?:also )?(?:important to (?:note|remember)|worth (?:noting|"
    r"mentioning)) that,? |"
    r"it should be noted that |"
    r"(?:please |just )?(?:note|keep in mind|bear in mind|be aware|remember|don't forget) that |"
    r"(?:i'm|i am|we're|we are) (?:so |very )?(?:(?:glad|happy|pleased|sorry) to "
    r"(?:say|confirm|report|tell you|let you know)(?: that|,)?|sorry that(?= the | our )) |"
    r"(?:i|we) (?:found|can (?:confirm|tell you|see|conclude|infer)) that |"
    r"the answer(?: to (?:the|your) question)? is(?:: | that | (?=yes\b|no\W*$|no,)))+"
)
_REFERENCE = _pattern(
    rf" ?[(\[] ?(?:(?:see|from|per|according to|as \w+ed in|\w+ed in|source:) )?{_SOURCE} ?[)\]]|"
    r" ?[(\[](?:source|sources|see|ref|word count): [^()\[\]]*[)\]]| ?\(\d+ words\)|"
    r" ?\[(?:(?:doc|chunk|ref|cite|citation|s)[ _:-]?\d+(?:, ?)?)+\]| ?\[[\w/-]+\.[a-z]{2,4}\]|"
    rf"(?<=: )(?:according to|based on) {_SOURCE}, |"
    rf",?(?<!:) (?:according to|based on|as \w+ed in) {_SOURCE}(?=[.,:]|$)"
)
_PLEASANTRY = _pattern(
    rf"{_COURTESY}\W*$|(?:i |we )?hope (?:this|that|it|you|i)\b|(?:please )?let (?:me|us) know|"
    r"(?:please )?(?:feel free|don't hesitate|do not hesitate) to|thank(?:s| you)\b(?! to)|"
    r"if (?:you (?:have|need|want|would like|'d like|can provide|could provide)|"
    r"there(?:'s| is) any)"
    r"\b.*\b(?:let (?:me|us) know|feel free|(?:just|please) ask|happy to|glad to|i can|"
    r"i'll|hesitate)|"
    r"(?:i'd|i would|i'm|i am|i'll|i will)? ?(?:be )?(?:more than )?(?:happy|glad|here) to\b|"
    r"(?:let me|i can|i'll|i will) (?:help|check|explain|look|see|summari[sz]e|walk|try|answer|"
    r"break)|let's |good luck\b|my apologies\b|"
    r"(?:you (?:may|might) (?:want|wish) to|i(?:'d| would)? (?:recommend|suggest)|please|"
    r"it(?:'s| is| would be) best to) "
    r"(?:check(?:ing)? with|contact|consult|reach(?:ing)? out)|"
    r"have an? \w+ (?:day|evening|weekend|trip)|i (?:understand|appreciate|apologi[sz]e)\b|"
    r"(?:(?:i'm|i am) )?(?:so |very |really )?sorry (?:to|for|about|that)\b|"
    r"(?:i'm|i am) (?:so |very |really )?sorry (?:it|you|your|this)\b|"
    r"enjoy (?:your|the) \w+\W*$|happy \w+ing\W*$"
)
# What can be cut from the front of an instruction: "Just remember to sign", "Simply sign it".
_REMINDER = _pattern(
    r"(?:(?:just|simply|please|also) )*(?:remember|be sure|make sure|don't forget) to |"
    r"(?:just|simply|please) (?=(?-i:[a-z]+) (?:the|an?|your|us|it|to)\b)"
    r"(?!(?:over|under|after|before|for|in|on|at|like|as|about|outside|inside|past)\b)"
)
# These words relate a sentence to the earlier ones, and a judge would look for them in the sources.
_ASIDE = _pattern(r", (?:though|however)(?:,|(?=[.:!]))| also(?! known)(?= (?-i:[a-z]))")
_NEW_CLAUSE = _pattern(r" (?:so|but|and|as|because|since|with|\w+ing) ")
_INVITATION = _pattern(
    r"(?:please )?(?:feel free|don't hesitate|do not hesitate) to "
    r"(?!(?:ask|reach out|let|contact|get in touch|share|provide)\b\D*$)"
)
_ABOUT_THE_SOURCES = _pattern(
    r"(?:sources?|citations?|word count): |references?: (?![\w-]*\d[\w-]*\.?$)|"
    r"(?:i'm |i am |i was )?(?:unable|not able) to (?:answer|provide|find|determine|say|help|give)|"
    r"i(?:'m| am) (?:not sure|not certain|afraid i)|i have no (?:\w+ )?(?:information|idea|way)|"
    r"i (?:do not|don't|did not|didn't|cannot|can't|could not|couldn't|won't) (?:\w+ly )?"
    r"(?:know|have|see|find|answer|provide|help|say|tell|determine|confirm|verify|give|assist|access)|"
    rf"{_SOURCE} (?:do(?:es)?(?: not|n't)|did(?: not|n't)|fails? to) (?:\w+ly )?(?:provide|mention|"
    r"say|specify|contain|include|state|give|offer|address|cover|discuss|explain|indicate|"
    r"list|answer)|"
    rf"{_DOCUMENT} (?:do(?:es)?(?: not|n't)|can(?:not|'t)) (?:\w+ly )?"
    r"(?:mention|say|specify|state|answer|address|discuss|explain|indicate|list|tell)\b|"
    rf"{_SOURCE} (?:is|are) (?:not (?:\w+ly )?|un|ir)rel(?:ated|evant)|"
    rf"(?:none of|nothing in) {_SOURCE}|there (?:is|are|was) (?:no|not enough|insufficient) "
    r"(?:\w+ ){0,2}(?:information|mention|details?)\b|no (?:\w+ )?information (?:is|was|about|on)|"
    r"it(?:'s| is) (?:not possible|impossible|difficult) to (?:answer|determine|say|tell|provide)|"
    rf"[^,;]*\b(?:is|are|was|were)(?: not|n't) (?:\w+ly )?(?:mentioned|specified|provided|stated|"
    rf"given|listed|covered|discussed) in (?:the help |the )?{_SOURCE}\W*$"
)
_GREETING_OR_SIGN_OFF = _pattern(
    rf"{_COURTESY}, (?-i:[A-Z][a-z]+)[.!]|"
    r"(?:(?:best|kind|warm) (?:regards|wishes)|regards|best|sincerely|cheers|thanks), "
    r"(?:the )?(?-i:[A-Z][\w&.-]*+ ?){1,4}(?:team)?"
)
_SOURCE_LIST = _pattern(r"(?:sources?|references?|citations?|footnotes|further reading)\W*")
_NEXT_CLAUSE = _pattern(r",? but |; |, (?:however|though|although|and|so|because),? ")
_PRESENTS = _pattern(
    r"(?:(?:here|below)(?:'s| is| are)|the following (?:is|are)) (?P<what>.*?)[:.!]?$|"
    r"(?P<other>.*?),? (?:is|are|can be \w+ed) as follows\W*$"
)
_NOT_A_TOPIC = _pattern(
    r"\b(?:summary|overview|answer|what|how|why|guide|steps?|instructions|breakdown|"
    r"takeaways|conclusion|"
    r"introduction|response|things|tips|points|details|information|facts)\b"
)
_COUNT = r"(?:two|three|four|five|six|several|a few|a couple of|some)"
_ANNOUNCEMENT = _pattern(
    rf"(?:{_ACCORDING_TO} (?:{_DOCUMENT}|{_SOURCE})|[^\d:]* {_COUNT}|"
    rf"(?:there are|you have) {_COUNT} (?:\w+ )?(?:options|ways|things|choices|points)|"
    rf"[^\d:]*\b{_COUNT} [a-z ]+ to (?:keep in mind|know|note|consider|be aware of)):?"
)
_QUESTION = _pattern(r"\?[\s!?)]*$")


def asserted(sentence: str) -> str:
    """Return the sentence without courtesies and source references, or "" if nothing is left."""
    text = sentence
    while text:
        if _GREETING_OR_SIGN_OFF.fullmatch(text):
            return ""
        text = text[opening.end() :] if (opening := _OPENING.match(text)) else text
        if invitation := _INVITATION.match(text):
            text = f"You can {text[invitation.end() :]}"
        text = text[reminder.end() :] if (reminder := _REMINDER.match(text)) else text
        if not (_ABOUT_THE_SOURCES.match(text) or _is_pleasantry(text)):
            break
        # "I can't say when it opens, but it closes at five" still asserts its second half.
        text = text[rest.end() :] if (rest := _NEXT_CLAUSE.search(text)) else ""
    text = _ASIDE.sub(_in_place_of_aside, _REFERENCE.sub("", text)).strip()
    if _QUESTION.search(text) or not has_words(text) or _only_presents(text):
        return ""
    return text


def lists_sources(title: str) -> bool:
    """Whether a heading or a lead-in opens the answer's list of references."""
    return _SOURCE_LIST.fullmatch(title) is not None


def announces_a_list(lead_in: str) -> bool:
    """True for "There are two options:" and "According to your lease:"."""
    return _ANNOUNCEMENT.fullmatch(lead_in) is not None


def topic(lead_in: str) -> str:
    """Return what a heading or lead-in says about its items, or "" if it only announces them."""
    text = lead_in[opening.end() :] if (opening := _OPENING.match(lead_in)) else lead_in
    text = _REFERENCE.sub("", text)
    if announces_a_list(text):
        return ""
    if presents := _PRESENTS.match(text):
        text = presents["what"] or presents["other"] or ""
        text = "" if _NOT_A_TOPIC.search(text) else text
    elif _NOT_A_TOPIC.search(text) and (len(text.split()) < 4 or re.search(r"\bsteps\b", text)):
        return ""
    return asserted(text).rstrip(": ")


def _in_place_of_aside(aside: re.Match[str]) -> str:
    """A comma stays before a new clause: "It is cheap, though, so buy it"."""
    before_clause = _NEW_CLAUSE.match(aside.string, aside.end())
    return "," if before_clause and aside[0].endswith(",") else ""


def _is_pleasantry(text: str) -> bool:
    """Whether the text is only polite. "I hope you enjoy your 90-day trial" has a fact to check."""
    if not _PLEASANTRY.match(text):
        return False
    polite = text[: rest.start()] if (rest := _NEXT_CLAUSE.search(text)) else text
    return not any(re.search(r"\d", quantity.text) for quantity in find_quantities(polite))


def _only_presents(text: str) -> bool:
    """True for "Here is what I found:", and false for "Here is the price: $5"."""
    if re.fullmatch(r"(?i)(?:summary|answer|overview|step \d+|sources?|references?)\W*", text):
        return True
    announces = text.endswith(":") or (text[:4].lower() == "here" and _NOT_A_TOPIC.search(text))
    return bool(_PRESENTS.match(text) and ": " not in text and announces)
