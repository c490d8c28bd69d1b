"""Each language's stop words, which also tell the languages apart."""

from collections import Counter
from collections.abc import Iterable

from indexer.analysis.words import words

ENGLISH, INDONESIAN, PERSIAN = "english", "indonesian", "persian"

_STOP_WORDS = {
    ENGLISH: """
        a about above after again against all also am an and any are as at be because been before being below between
        both but by can could d did do does doing down during each few for from further had has have having he her
        here hers herself him himself his how i if in into is it its itself just ll m may me might more most must my
        myself no nor not of off on once only onto or other our ours ourselves out over own re s same shall she should
        so some such t than that the their theirs them themselves then there these they this those through to too
        under until up upon us ve very was we were what when where which while who whom whose why will with within
        would you your yours yourself
    """,
    INDONESIAN: """
        ada adalah agar akan aku anda antara apa atas atau bagi bahwa beberapa begitu belum bisa dalam dan dapat dari
        daripada demikian dengan di dia hanya harus hingga ia ialah ini itu jadi jika juga kalau kami kamu karena ke
        kepada ketika kita lagi lain lalu lebih maka masih mereka merupakan namun nya oleh pada para pun saat saja
        sama sampai sangat saya sebagai sebelum sebuah secara sedang sehingga sejak semua seorang seperti serta
        setelah setiap suatu sudah tanpa tapi telah tentang terhadap tersebut tetapi tidak untuk yaitu yang
    """,
    PERSIAN: """
        آن آنها آیا از است اگر اما او ای این با باشد باید بر برای به بود بین پس تا چه خود در دیگر را روی شد شده شما
        شود که ما من می‌شود نیز نیست و ولی هر هستند هم همه یا یک
    """,
}
STOP_WORDS = {language: frozenset(word.form for word in words(listed)) for language, listed in _STOP_WORDS.items()}


def language_of(forms: Iterable[str]) -> str:
    """The language with the most stop words in the text, and English if there are none."""
    counts = Counter(forms)
    return max(STOP_WORDS, key=lambda language: sum(counts[form] for form in STOP_WORDS[language]))
