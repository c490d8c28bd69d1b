"""Rust's keywords, and the parts of its library that coursework uses."""

from indexer.languages.vocabulary import Vocabulary

_KEYWORDS = """
    as async await break const continue crate dyn else enum extern false fn for if impl in let loop macro_rules match
    mod move mut pub ref return self Self static struct super trait true type unsafe use where while bool char str f32
    f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize rs derive cfg test tests allow dead_code std core alloc cell
    cmp collections env fmt fs io iter mem ops process rc sync thread time rand serde tokio
"""
_TYPES = """
    Option Some None Result Ok Err Box Rc Arc Weak Cell RefCell Mutex RwLock String Vec VecDeque HashMap HashSet
    BTreeMap BTreeSet BinaryHeap Reverse Ordering Range Duration Instant File Path PathBuf BufRead BufReader BufWriter
    Read Write Error Formatter Display Debug Clone Copy Default PartialEq Eq PartialOrd Ord Hash From Into FromStr
    TryFrom AsRef Deref Drop Iterator IntoIterator Item Output Fn FnMut FnOnce Send Sync Sized Serialize Deserialize MAX
    MIN
"""
_MEMBERS = """
    main args print println eprintln format write writeln vec panic todo unimplemented unreachable assert assert_eq
    assert_ne matches dbg new default from into clone to_string to_owned to_vec as_str as_ref as_mut as_bytes unwrap
    unwrap_or unwrap_or_else expect ok_or map_err and_then is_some is_none is_ok is_empty len push push_str pop
    push_back pop_front insert remove get get_mut entry or_insert contains contains_key keys values extend clear swap
    sort sort_by sort_unstable dedup reverse iter_mut into_iter next peek map filter filter_map flat_map fold collect
    enumerate zip rev take skip windows chunks find position any all count sum min max cloned copied chars bytes lines
    split split_whitespace trim parse join replace starts_with abs pow sqrt partial_cmp borrow borrow_mut lock spawn
    send recv stdin stdout read_line read_to_string flush drop
"""

VOCABULARY = Vocabulary(
    identifiers=frozenset((_KEYWORDS + _TYPES + _MEMBERS).split()),
    folder_line=r"[ \t]*(?:pub[ \t]+)?(?:mod|use(?![ \t]+(?:std|core|alloc)\b))[ \t]",
)
