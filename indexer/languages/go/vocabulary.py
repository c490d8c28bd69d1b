"""Go's keywords, and the parts of its library that coursework uses."""

from indexer.languages.vocabulary import Vocabulary

_KEYWORDS = """
    break case chan const continue default defer else fallthrough for func go goto if import interface map package range
    return select struct switch type var any bool byte comparable complex128 error float32 float64 int int8 int16 int32
    int64 rune string uint uint8 uint16 uint32 uint64 uintptr true false iota nil append cap clear close copy delete len
    make max min new panic print println recover main init err ok ctx
"""
_PACKAGES = """
    atomic bufio bytes container context encoding errors filepath flag fmt heap http io ioutil json list log maps math
    net os path rand reflect regexp rpc runtime slices sort sql strconv strings sync testing time unicode utf8 github
    com golang org cmd internal pkg
"""
_MEMBERS = """
    Print Printf Println Sprint Sprintf Fprint Fprintf Fprintln Errorf Fatal Fatalf Scan Scanf Scanln Fscan Scanner
    NewScanner NewReader NewWriter Reader Writer ReadString ReadFile ReadAll Read Write WriteString Flush Open Close
    Text Stdin Stdout Stderr Args Exit EOF Error String New Is Atoi Itoa ParseInt ParseFloat Split Fields Join Contains
    HasPrefix HasSuffix Index Replace Repeat TrimSpace ToLower ToUpper Builder Buffer Sort Slice Ints Len Less Swap Push
    Pop Abs Sqrt Pow Floor MaxInt Intn Now Since Sleep After Duration Second Millisecond Mutex RWMutex WaitGroup Lock
    Unlock RLock RUnlock Add Done Wait Context Background Marshal Unmarshal Encode Decode Request ResponseWriter
    HandleFunc ListenAndServe ServeHTTP StatusOK DeepEqual Run Helper
"""

VOCABULARY = Vocabulary(
    identifiers=frozenset((_KEYWORDS + _PACKAGES + _MEMBERS).split()),
    folder_line=r"""[ \t]*(?:package[ \t]|(?:import[ \t]+)?(?:\w+[ \t]+)?"[\w-]+\.[\w.-]+/)""",
)
