"""The C# that IDEs write, libraries dictate and everyone borrows."""

from indexer.languages.grammar import Routine

ROUTINE = Routine(
    entry_points="Main",
    callbacks="ToString Equals GetHashCode Compare CompareTo Clone Dispose GetEnumerator MoveNext Reset Add",
    generated_methods="Equals GetHashCode InitializeComponent Dispose OnPropertyChanged CreateHostBuilder",
    generated_calls="EnableVisualStyles SetCompatibleTextRenderingDefault",
    input_calls="Read ReadLine ReadByte ReadToEnd OpenStandardInput StreamReader Parse TryParse ToInt32 ToInt64"
    " ToDouble ToDecimal ChangeType",
    text_calls="Split Trim TrimEnd Select ToArray ToList ToCharArray ConvertAll Range Repeat Enqueue Dequeue Queue"
    " StringBuilder Append ToString IsDigit IsWhiteSpace IsNullOrEmpty Exception FormatException",
    stock_comments=(
        "The main entry point for the application",
        "To customize application configuration such as set high DPI settings or default font",
        "see https aka ms applicationconfiguration",
        "See https aka ms new console template for more information",
        "summary Interaction logic for MainWindow xaml summary",
        "Start is called before the first frame update",
        "Start is called once before the first execution of Update after the MonoBehaviour is created",
        "Update is called once per frame",
        "Add services to the container",
        "Configure the HTTP request pipeline",
        "The default HSTS value is 30 days You may want to change this for production scenarios see https aka ms",
        "Learn more about configuring Swagger OpenAPI at https aka ms aspnetcore swashbuckle",
        "This method gets called by the runtime Use this method to add services to the container",
        "To protect from overposting attacks enable the specific properties you want to bind to",
        "For more details see http go microsoft com fwlink LinkId 317598",
    ),
)
