"""The keywords of C and C++, and the parts of their libraries and of POSIX that coursework uses."""

from indexer.languages.vocabulary import Vocabulary

_KEYWORDS = """
    alignas alignof and asm auto bool break case catch char class concept const const_cast constexpr continue decltype
    default delete do double dynamic_cast else enum explicit extern false final float for friend goto if inline int long
    mutable namespace new noexcept not nullptr operator or override private protected public register reinterpret_cast
    requires restrict return short signed sizeof static static_assert static_cast struct switch template this throw true
    try typedef typeid typename typeof union unsigned using virtual void volatile while xor _Bool
    include define undef ifdef ifndef elif endif defined pragma once error __cplusplus __FILE__ __LINE__ __func__
    __VA_ARGS__ __attribute__
"""
_HEADERS = """
    stdio stdlib stdbool stdint stddef stdarg string strings math ctype limits time errno signal locale inttypes conio
    unistd fcntl sys types socket netdb netinet arpa inet pthread semaphore mman dirent windows getopt iostream fstream
    sstream iomanip algorithm numeric utility memory functional iterator stdexcept cstdio cstdlib cstring cmath cctype
    climits cassert ctime cstdint chrono random bits stdc
"""
_C_LIBRARY = """
    main argc argv NULL EOF FILE stdin stdout stderr size_t ssize_t ptrdiff_t wchar_t int8_t int16_t int32_t int64_t
    uint8_t uint16_t uint32_t uint64_t uintptr_t time_t clock_t pid_t off_t INT_MAX INT_MIN LLONG_MAX LONG_MAX DBL_MAX
    RAND_MAX EXIT_SUCCESS EXIT_FAILURE CLOCKS_PER_SEC M_PI BUFSIZ SEEK_SET SEEK_CUR SEEK_END printf fprintf sprintf
    snprintf scanf fscanf sscanf puts fputs gets fgets getchar putchar getc putc fgetc fputc ungetc getch fopen freopen
    fclose fread fwrite fseek ftell rewind feof ferror fflush perror remove rename malloc calloc realloc free exit abort
    atoi atol atof strtol strtoul strtod rand srand qsort bsearch system getenv abs labs strlen strcpy strncpy strcat
    strncat strcmp strncmp strcasecmp strchr strrchr strstr strtok strdup strerror memset memcpy memmove memcmp isalpha
    isdigit isalnum isspace isupper islower ispunct toupper tolower sqrt cbrt pow exp log fabs fmod floor ceil round sin
    cos tan asin acos atan hypot clock difftime localtime assert va_list va_start va_arg va_end open close read write
    lseek stat pipe dup fork execvp execv wait waitpid kill sleep usleep getpid sigaction mmap munmap optarg bind listen
    accept connect send recv htons ntohs sockaddr sockaddr_in getaddrinfo pthread_t pthread_create pthread_join
    pthread_detach pthread_mutex_t pthread_mutex_lock pthread_mutex_unlock pthread_cond_wait sem_t sem_init sem_wait
    sem_post
"""
_CPP_LIBRARY = """
    std cin cout cerr clog endl flush getline ignore peek fail eof good ios ios_base sync_with_stdio istream ostream
    ifstream ofstream stringstream istringstream ostringstream is_open setw setfill setprecision fixed left right
    string_view to_string stoi stol stod c_str substr npos vector array list deque queue priority_queue stack map
    multimap set multiset unordered_map unordered_set bitset pair tuple optional variant complex function
    initializer_list unique_ptr shared_ptr weak_ptr make_unique make_shared make_pair make_tuple tie get first second
    const_iterator begin end rbegin rend size length empty clear resize reserve assign at front back top data push pop
    push_back pop_back push_front pop_front emplace emplace_back insert erase append replace find find_if count
    count_if contains lower_bound upper_bound binary_search sort stable_sort reverse unique fill copy transform
    for_each accumulate iota next_permutation min max min_element max_element swap move forward distance greater less
    gcd numeric_limits exception runtime_error logic_error domain_error range_error out_of_range invalid_argument
    bad_alloc what thread mutex lock_guard atomic join
    brief param author file
"""

VOCABULARY = Vocabulary(
    identifiers=frozenset((_KEYWORDS + _HEADERS + _C_LIBRARY + _CPP_LIBRARY).split()),
    folder_line=r'[ \t]*#[ \t]*include[ \t]*"',
)
