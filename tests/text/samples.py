"""Texts written for these tests."""

BEES = (
    "Honey bees survive the winter by forming a tight cluster around their queen. Workers on the outside press "
    "together like a blanket, while those in the middle shiver their flight muscles to make heat. The colony burns "
    "through its stored honey at a steady rate, so a beekeeper who harvests too much in autumn may find a silent "
    "hive in March. On mild days the insects leave briefly to clean themselves and to carry out the dead."
)
BEES_REWORDED = (
    "Honey bees get through the winter by forming a dense cluster around the queen. The workers at the outside "
    "squeeze together like a blanket, and those in the centre shiver their flight muscles to produce heat. The "
    "colony uses up its stored honey at a constant rate, so a beekeeper who takes too much in autumn might find a "
    "dead hive in March. On warm days the insects briefly leave to clean themselves and carry out the dead."
)
BEES_INDEPENDENT = (
    "Cold weather is the hardest season for an apiary. I lost two colonies last year, mostly to damp and to mites, "
    "although both had plenty of honey. My neighbour wraps each hive in tar paper and tilts it forward so that "
    "water drains away. Her bees were flying again by February, and the queen had already started laying. This "
    "winter I shall copy her method, and also treat for mites in August."
)
CANALS = (
    "The canal reached the town in 1794, after six years of digging and two bankruptcies. Coal that had come by "
    "packhorse now arrived in barges of thirty tons, and its price halved within a season. Potteries and lime kilns "
    "crowded along the wharves. The railway bought the company fifty years later and let the locks decay, so that "
    "by the end of the century only anglers used the towpath."
)
BREAD = (
    "A sourdough loaf needs little more than flour, salt and patience. Mix the dough in the evening and leave it "
    "somewhere cool overnight. By morning it should have doubled and smell faintly of apples. Shape it gently, "
    "slash the top with a razor, and bake it in a covered iron pot for forty minutes."
)
COMETS = (
    "Most comets spend their lives far beyond Neptune, frozen and invisible. A passing star occasionally nudges one "
    "towards the Sun, where its ices boil away into a glowing tail. Astronomers prize these visitors because their "
    "dust has hardly changed since the planets formed."
)
CHESS = (
    "Beginners at chess tend to chase pawns and neglect their king. A coach will usually insist on castling early "
    "and developing every piece before any attack. Only later do students learn when such rules can be broken."
)

SOURCE = f"{CANALS}\n\n{BEES}\n\n{COMETS}\n"
COPIED = f"{BREAD}\n\n{BEES}\n\n{CHESS}\n"
REWORDED = f"{BREAD}\n\n{BEES_REWORDED}\n\n{CHESS}\n"
HONEST = f"{BREAD}\n\n{BEES_INDEPENDENT}\n\n{CHESS}\n"

PERSIAN = (
    "زنبورهای عسل در زمستان دور ملکه جمع می‌شوند و کندو را گرم نگه می‌دارند. کارگرها بال‌های خود را "
    "می‌لرزانند تا گرما تولید کنند. آیا کندو بدون ذخیرهٔ کافی زنده می‌ماند؟ زنبوردار باید در پاییز دست‌کم "
    "۱۵ کیلو عسل باقی بگذارد، وگرنه کلنی پیش از بهار از بین می‌رود."
)
PERSIAN_OTHER = (
    "قطار تهران به تبریز هر شب ساعت هشت حرکت می‌کند. مسافران بلیت را چند روز زودتر می‌خرند. "
    "مسیر از میان کوه‌ها و دشت‌های زنجان می‌گذرد و نزدیک دوازده ساعت طول می‌کشد."
)
INDONESIAN = (
    "Pemerintah kota membangun sekolah baru di dekat sungai pada tahun 2015. Presiden mengatakan bahwa negara "
    "harus membantu anak dan keluarga mereka. Perusahaan besar dari Amerika memberikan uang untuk proyek tersebut. "
    "Setelah perang berakhir, banyak orang pindah ke wilayah utara untuk bekerja."
)
INDONESIAN_IN_ENGLISH = (
    "The city government built a new school near the river in the year 2015. The president said that the country "
    "must help children and their families. A large company from America gave money for the project. "
    "After the war ended, many people moved to the northern region to work."
)


def place_of(part, text):
    return range(text.index(part), text.index(part) + len(part))
