"""Java's keywords, and the parts of its library and of JUnit that coursework uses."""

from indexer.languages.vocabulary import Vocabulary

_KEYWORDS = """
    abstract assert boolean break byte case catch char class const continue default do double else enum exports extends
    false final finally float for goto if implements import instanceof int interface long module native new null open
    package permits private protected public record requires return sealed short static strictfp super switch
    synchronized this throw throws transient true try var void volatile when while yield
"""
_PACKAGES = """
    java javax javafx lang util io nio net math text time awt swing sql concurrent atomic function stream regex file
    charset reflect security event geom org com edu junit jupiter api hamcrest mockito
"""
_TYPES = """
    Object String StringBuilder StringBuffer CharSequence Character Boolean Byte Short Integer Long Float Double Number
    Math System Runtime Process Thread Runnable Class Enum Void Iterable Comparable Cloneable AutoCloseable Override
    Deprecated SuppressWarnings FunctionalInterface SafeVarargs Throwable Error Exception RuntimeException
    AssertionError ArithmeticException ArrayIndexOutOfBoundsException ClassCastException ClassNotFoundException
    CloneNotSupportedException ConcurrentModificationException EmptyStackException FileNotFoundException IOException
    IllegalArgumentException IllegalStateException InputMismatchException InterruptedException MalformedURLException
    NoSuchElementException NullPointerException NumberFormatException OutOfMemoryError StackOverflowError
    UnknownHostException UnsupportedOperationException UncheckedIOException EOFException SQLException
    Collection Collections Arrays Objects List ArrayList LinkedList Vector Stack Queue Deque ArrayDeque PriorityQueue
    Set HashSet LinkedHashSet TreeSet SortedSet NavigableSet EnumSet BitSet Map HashMap LinkedHashMap TreeMap SortedMap
    NavigableMap EnumMap Hashtable Dictionary Entry Iterator ListIterator Enumeration Comparator Optional Random Scanner
    StringTokenizer StringJoiner Locale Properties UUID Base64 Timer TimerTask Date Calendar GregorianCalendar
    Stream IntStream LongStream DoubleStream Collectors Function BiFunction Consumer Supplier Predicate UnaryOperator
    BinaryOperator Pattern Matcher BigInteger BigDecimal RoundingMode DecimalFormat NumberFormat SimpleDateFormat
    LocalDate LocalTime LocalDateTime Instant Duration Period DateTimeFormatter TimeUnit
    File Files Path Paths Reader Writer InputStream OutputStream InputStreamReader OutputStreamWriter BufferedReader
    BufferedWriter BufferedInputStream BufferedOutputStream FileReader FileWriter FileInputStream FileOutputStream
    DataInputStream DataOutputStream ObjectInputStream ObjectOutputStream ByteArrayInputStream ByteArrayOutputStream
    PrintStream PrintWriter StreamTokenizer StringReader StringWriter RandomAccessFile Serializable Closeable Console
    ByteBuffer Charset StandardCharsets MessageDigest URL URI URLConnection HttpURLConnection Socket ServerSocket
    InetAddress Authenticator Executor Executors ExecutorService Future Callable AtomicInteger AtomicLong Lock
    ReentrantLock Semaphore CountDownLatch ConcurrentHashMap BlockingQueue ThreadLocalRandom Connection DriverManager
    PreparedStatement ResultSet Color Font Graphics Graphics2D Point Dimension Rectangle Polygon Image BufferedImage
    Component Container BorderLayout FlowLayout GridLayout ActionEvent ActionListener KeyEvent MouseAdapter JFrame
    JPanel JButton JLabel JTextField JTextArea JScrollPane JMenu JOptionPane SwingUtilities Application Scene Stage
    Test Before After BeforeEach AfterAll Assert Assertions DisplayName Timeout
"""
_MEMBERS = """
    main args out err in print println printf format length size isEmpty isBlank equals equalsIgnoreCase hashCode
    toString compareTo compare comparing clone getClass notify notifyAll wait charAt codePointAt indexOf lastIndexOf
    substring subList contains containsKey containsValue startsWith endsWith split trim strip replace replaceAll matches
    concat join repeat toLowerCase toUpperCase toCharArray getBytes valueOf parseInt parseLong parseDouble intValue
    longValue toBinaryString toHexString bitCount isDigit isLetter isWhitespace append insert delete reverse add addAll
    addFirst addLast get getOrDefault getKey getValue set put putIfAbsent computeIfAbsent merge remove retainAll clear
    push pop peek poll offer keySet values entrySet iterator hasNext next nextInt nextLong nextDouble nextLine nextToken
    hasMoreTokens useDelimiter nval sval sort binarySearch fill copyOf copyOfRange arraycopy asList toArray deepToString
    shuffle swap reverseOrder unmodifiableList singleton requireNonNull forEach filter flatMap mapToInt collect reduce
    distinct sorted limit skip boxed anyMatch findFirst orElse isPresent groupingBy joining range sum average abs min
    max pow sqrt cbrt exp log floor ceil ceiling round signum sin cos tan asin acos atan hypot toRadians floorMod gcd
    mod modPow multiply divide subtract negate remainder PI MAX_VALUE MIN_VALUE POSITIVE_INFINITY NaN ZERO ONE TEN UTF_8
    read readLine readAllLines write flush close mark reset exists mkdir mkdirs exit exec currentTimeMillis nanoTime
    getProperty getMessage printStackTrace sleep start run interrupt ordinal compile group serialVersionUID setVisible
    paintComponent repaint drawString fillOval fillRect actionPerformed RED GREEN BLUE BLACK WHITE GRAY YELLOW ORANGE
    CYAN MAGENTA assertEquals assertTrue assertFalse assertNotNull assertThrows assertThat fail
    param author version since see link code inheritDoc
"""

VOCABULARY = Vocabulary(
    identifiers=frozenset((_KEYWORDS + _PACKAGES + _TYPES + _MEMBERS).split()),
    folder_line=r"[ \t]*(?:package|import(?![ \t]+(?:static[ \t]+)?javax?\.))[ \t]",
)
