"""The C and C++ that IDEs write and everyone borrows."""

from indexer.languages.grammar import Routine

ROUTINE = Routine(
    entry_points="main wmain _tmain WinMain",
    input_calls="scanf fscanf getchar getchar_unlocked getc getc_unlocked fgetc fgets gets getline fread",
    text_calls="isdigit isspace ungetc atoi strtol stoi strlen strcspn ignore clear fflush",
    stock_comments=(
        "This file contains the main function Program execution begins and ends there",
        "Defines the entry point for the console application",
        "Run program Ctrl F5 or Debug Start Without Debugging menu",
        "Debug program F5 or Debug Start Debugging menu",
        "Tips for Getting Started 1 Use the Solution Explorer window to add manage files",
        "2 Use the Team Explorer window to connect to source control",
        "3 Use the Output window to see build output and other messages",
        "4 Use the Error List window to view errors",
        "5 Go to Project Add New Item to create new code files or Project Add Existing Item to add existing code files"
        " to the project",
        "6 In the future to open this project again go to File Open Project and select the sln file",
        "run this program using the console pauser or add your own getch system pause or input loop",
        "Online C Compiler Code Compile Run and Debug C program online",
        "Write your code in this editor and press Run button to compile and execute it",
        "Welcome to GDB Online GDB online is an online compiler and debugger tool for C C Python",
        "Code Compile Run and Debug online from anywhere in world",
        "To change this license header choose License Headers in Project Properties",
        "To change this template file choose Tools Templates and open the template in the editor",
        "TIP To b Run b code press shortcut actionId Run or click the icon",
        "icon src AllIcons Actions Execute icon in the gutter",
        "Copyright Your copyright notice Description Hello World in C Ansi style",
        "TODO Auto generated constructor stub",
        "TODO Auto generated destructor stub",
        "put your setup code here to run once",
        "put your main code here to run repeatedly",
        "insert code here",
        "All rights reserved",
    ),
)
