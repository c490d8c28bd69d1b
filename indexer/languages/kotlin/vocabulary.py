"""Kotlin's keywords, and the parts of its library and of Android that coursework uses."""

from indexer.languages.vocabulary import Vocabulary

_KEYWORDS = """
    abstract annotation as break by catch class companion const constructor continue crossinline data do else enum
    external false field final finally for fun get if import in infix init inline inner interface internal is it
    lateinit noinline null object open operator out override package private protected public reified return sealed set
    super suspend tailrec this throw true try typealias val value var vararg when where while kt kts kotlin kotlinx
    android androidx com org junit jupiter kotest assertj util io
"""
_TYPES = """
    Any Unit Nothing Boolean Byte Char Short Int Long Float Double Number String StringBuilder CharSequence Array
    IntArray LongArray DoubleArray BooleanArray CharArray List MutableList ArrayList ArrayDeque Set MutableSet HashSet
    Map MutableMap HashMap Pair Triple Sequence Iterable Iterator Collection Comparable Comparator IntRange Regex Random
    Result File Scanner System Math Thread Throwable Exception RuntimeException IllegalArgumentException
    IllegalStateException NumberFormatException JvmStatic JvmInline Test Composable Modifier Bundle Intent Context
    Activity AppCompatActivity Fragment View ViewModel Flow StateFlow Dispatchers
"""
_MEMBERS = """
    main args print println readLine readln listOf mutableListOf emptyList setOf mutableSetOf mapOf mutableMapOf arrayOf
    intArrayOf let also apply run with takeIf use lazy repeat require requireNotNull check error runCatching TODO to
    until downTo step size length indices lastIndex keys values entries first firstOrNull second last add addAll remove
    removeAt clear put contains isEmpty isNotEmpty isBlank isNullOrBlank getOrNull getOrElse getOrPut map mapIndexed
    mapNotNull flatMap filter filterNot forEach forEachIndexed fold reduce find any all none count sum sumOf min max
    minOf maxOf maxOrNull maxBy sorted sortedBy reversed distinct groupBy associate zip take drop chunked windowed
    withIndex indexOf joinToString split trim trimIndent substring replace startsWith lowercase uppercase toInt
    toIntOrNull toLong toDouble toString toList toMutableList toSet equals hashCode compareTo copy invoke abs sqrt
    nextInt launch delay remember onCreate savedInstanceState setContentView findViewById assertEquals assertThat
    shouldBe param
"""

VOCABULARY = Vocabulary(
    identifiers=frozenset((_KEYWORDS + _TYPES + _MEMBERS).split()),
    folder_line=r"[ \t]*(?:package|import(?![ \t]+(?:kotlinx?|androidx?)\.))[ \t]",
)
