"""The keywords of JavaScript and TypeScript, and the parts of browsers, Node and frameworks that coursework uses."""

from indexer.languages.vocabulary import Vocabulary

_KEYWORDS = """
    abstract any as async await bigint boolean break case catch class const constructor continue debugger declare
    default delete do else enum export extends false finally for from function get if implements import in infer
    instanceof interface keyof let namespace never new null number object of override private protected public readonly
    return satisfies set static strict string super switch symbol this throw true try type typeof undefined unknown use
    var void while with yield js jsx ts tsx mjs cjs html htm vue css json
"""
_BUILT_IN = """
    Array BigInt Boolean Date Error Function Infinity Intl JSON Map Math NaN Number Object Promise Proxy RangeError
    Reflect RegExp Set String Symbol SyntaxError TypeError WeakMap Uint8Array Float32Array Partial Pick Omit Record
    Readonly Required ReturnType console globalThis parseInt parseFloat isNaN isFinite isInteger isArray setTimeout
    setInterval clearTimeout clearInterval structuredClone encodeURIComponent prototype length push pop shift unshift
    slice splice concat join reverse sort fill flat flatMap map filter reduce forEach find findIndex indexOf lastIndexOf
    includes some every keys values entries assign freeze has add clear size split trim replace replaceAll match test
    exec charAt charCodeAt fromCharCode substring startsWith endsWith padStart padEnd repeat toLowerCase toUpperCase
    toString toFixed localeCompare hasOwnProperty stringify parse then resolve reject all allSettled bind call apply abs
    ceil floor round trunc min max pow sqrt random sin cos PI now getTime log warn error
"""
_BROWSER = """
    window document navigator location localStorage sessionStorage fetch alert confirm prompt requestAnimationFrame
    getElementById getElementsByClassName getElementsByTagName querySelector querySelectorAll createElement appendChild
    removeChild append remove addEventListener removeEventListener preventDefault stopPropagation DOMContentLoaded
    innerHTML innerText textContent classList className toggle contains dataset style setAttribute getAttribute
    parentNode children target value checked disabled focus blur click keydown keyup submit change getItem setItem
    getContext fillRect fillStyle beginPath HTMLElement HTMLInputElement Event KeyboardEvent MouseEvent FormData URL
    XMLHttpRequest div span ul li img href src alt nav header footer section form input label button select option table
    tr td
"""
_FRAMEWORKS = """
    require module exports process env argv stdin stdout fs path http readline readFileSync writeFileSync Buffer express
    app req res next router listen send status body params query axios mongoose React ReactDOM react dom createRoot
    render props Fragment StrictMode FC ReactNode useState useEffect useRef useMemo useCallback useContext useReducer
    createContext onClick onChange onSubmit htmlFor Vue createApp defineComponent defineProps defineEmits ref reactive
    computed watch onMounted methods Component Injectable jQuery describe it expect toBe toEqual beforeEach jest eslint
    param returns
"""

VOCABULARY = Vocabulary(
    identifiers=frozenset((_KEYWORDS + _BUILT_IN + _BROWSER + _FRAMEWORKS).split()),
    folder_line=r"""[ \t]*(?:import|export|\}|const|let|var)[^'"`]*(?:from|import|require\()[ \t]*['"][./@]""",
)
