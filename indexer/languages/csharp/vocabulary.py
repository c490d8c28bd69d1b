"""The keywords of C#, and the parts of .NET and its test libraries that coursework uses."""

from indexer.languages.vocabulary import Vocabulary

_KEYWORDS = """
    abstract and as async await base bool break by byte case catch char checked class const continue decimal default
    delegate descending do double dynamic else enum event explicit extern false file finally fixed float for foreach
    from get global goto group if implicit in init int interface internal into is join let lock long nameof namespace
    new not null object operator or orderby out override params partial private protected public readonly record ref
    region endregion required return sbyte sealed select set short sizeof stackalloc static string struct switch this
    throw true try typeof uint ulong unchecked unsafe ushort using value var virtual void volatile when where while with
    yield cs summary param returns
"""
_TYPES = """
    System Collections Generic Linq Text IO Threading Tasks Diagnostics Globalization Numerics Reflection Expressions
    RegularExpressions Windows Forms Drawing Microsoft AspNetCore Mvc EntityFrameworkCore UnityEngine MonoBehaviour
    NUnit Framework Xunit Program Console Math Convert Environment Object String StringBuilder Char Int32 Int64 Double
    Boolean Array Enum Tuple Nullable Span Type Guid Random DateTime TimeSpan BigInteger Regex CultureInfo List
    Dictionary HashSet SortedSet SortedDictionary LinkedList Queue Stack PriorityQueue KeyValuePair Enumerable
    IEnumerable IEnumerator ICollection IList IDictionary IReadOnlyList IComparable IComparer IEquatable IDisposable
    Func Action Predicate Expression Task Thread CancellationToken Stopwatch File Directory Path Stream StreamReader
    StreamWriter Exception ArgumentException ArgumentNullException ArgumentOutOfRangeException InvalidOperationException
    NotImplementedException NotSupportedException FormatException EventArgs EventHandler Form MessageBox PropertyInfo
    MemberInfo Controller IActionResult Assert Test TestCase TestFixture TestMethod Fact Theory SetUp
"""
_MEMBERS = """
    Main args sender Write WriteLine Read ReadLine ReadKey ReadAllLines Flush Close Dispose Parse TryParse ToInt32
    ToDouble ToString Equals GetHashCode GetType CompareTo Compare Length Count Add AddRange Insert Remove RemoveAt
    Clear Contains ContainsKey TryGetValue Key Keys Value Values IndexOf Sort Reverse Push Pop Peek Enqueue Dequeue
    Split Join Trim Substring Replace Format StartsWith EndsWith ToLower ToUpper ToCharArray IsNullOrEmpty
    IsNullOrWhiteSpace IsDigit Append AppendLine NewLine Empty Select SelectMany Where OrderBy OrderByDescending ThenBy
    GroupBy Distinct Aggregate Any All First FirstOrDefault Last Single Skip Take Zip Range Repeat Sum Average Min Max
    ToArray ToList ToDictionary GetEnumerator MoveNext Current Abs Pow Sqrt Floor Ceiling Round MaxValue MinValue Next
    Now Invoke Message InitializeComponent AreEqual IsTrue That Should
"""

VOCABULARY = Vocabulary(
    identifiers=frozenset((_KEYWORDS + _TYPES + _MEMBERS).split()),
    folder_line=r"[ \t]*(?:namespace|(?:global[ \t]+)?using(?![ \t]+(?:static )?(?:System|Microsoft|var\b|\()))[ \t]",
)
