"""Python's keywords, and the parts of its library and of the usual packages that coursework uses."""

from indexer.languages.vocabulary import Vocabulary

_KEYWORDS = """
    False None True and as assert async await break case class continue def del elif else except exec finally for from
    global if import in is lambda match nonlocal not or pass raise return try type while with yield self cls args kwargs
"""
_BUILT_IN = """
    abs all any ascii bin bool bytearray bytes callable chr classmethod complex delattr dict dir divmod enumerate eval
    filter float format frozenset getattr globals hasattr hash help hex id input int isinstance issubclass iter len list
    locals map max min next object oct open ord pow print property range raw_input repr reversed round set setattr slice
    sorted staticmethod str sum super tuple vars xrange zip Exception ArithmeticError AssertionError AttributeError
    EOFError FileNotFoundError ImportError IndexError IOError KeyError KeyboardInterrupt NameError NotImplementedError
    OSError RecursionError RuntimeError StopIteration SyntaxError TypeError ValueError ZeroDivisionError __init__
    __main__ __name__ __doc__ __file__ __future__ __str__ __repr__ __eq__ __ne__ __lt__ __le__ __gt__ __ge__ __hash__
    __len__ __iter__ __call__ __getitem__ __setitem__ __delitem__ __contains__ __enter__ __exit__ __add__ __sub__
    __mul__ __truediv__ __slots__
"""
_MEMBERS = """
    append extend insert remove pop popleft appendleft popitem clear copy deepcopy count index sort reverse add discard
    update union intersection difference issubset keys values items get setdefault fromkeys split rsplit splitlines join
    strip lstrip rstrip lower upper title capitalize replace find rfind startswith endswith isdigit isalpha isalnum
    isspace isupper islower isnumeric zfill ljust rjust center encode decode read readline readlines write writelines
    close flush sep end key encoding utf argv stdin stdout stderr exit setrecursionlimit getcwd listdir makedirs mkdir
    chdir exists isdir isfile dirname basename abspath environ sqrt floor ceil exp log sin cos tan atan hypot gcd
    factorial pi inf nan randint randrange choice shuffle seed uniform sample heappush heappop heapify bisect_left
    insort permutations combinations product accumulate chain groupby reduce partial wraps lru_cache itemgetter
    namedtuple deque defaultdict Counter OrderedDict dataclass field abstractmethod ABC Enum Path Decimal Fraction Any
    Callable Dict Iterable Iterator List Optional Set Tuple Union annotations load loads dump dumps reader DictReader
    findall search sub compile group now today timedelta strftime strptime sleep TestCase setUp assertEqual assertTrue
    assertRaises fixture parametrize raises usr bin env coding noqa param rtype Args Returns Raises array ndarray arange
    linspace zeros ones eye reshape shape dtype astype axis dot matmul linalg norm mean median std var argmax argmin
    argsort cumsum concatenate vstack hstack where unique rand randn DataFrame Series read_csv to_csv head tail describe
    loc iloc columns dropna fillna isna isnull value_counts sort_values reset_index merge concat agg apply inplace plot
    scatter hist subplots figure figsize xlabel ylabel legend imshow show fit predict transform score train_test_split
    tensor backward forward
"""
_MODULES = """
    abc argparse bisect collections copy csv dataclasses datetime decimal doctest enum fractions functools glob heapq io
    itertools json logging math operator os pathlib pickle queue random re shutil socket sqlite3 statistics string
    subprocess sys threading time tkinter turtle typing unittest urllib django flask IPython keras matplotlib numpy
    pandas pygame pytest requests scipy seaborn sklearn tensorflow torch tqdm __future__
"""
_ABBREVIATIONS = "np pd plt sns df nn tf tk pyplot py python"

VOCABULARY = Vocabulary(
    identifiers=frozenset(f"{_KEYWORDS} {_BUILT_IN} {_MEMBERS} {_MODULES} {_ABBREVIATIONS}".split()),
    folder_line=rf"[ \t]*(?:from|import)[ \t]+(?![ \t]|(?:{'|'.join(_MODULES.split())})\b)",
)
