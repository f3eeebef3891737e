/* Uses the prebuilt library that a macro selects. The argument selects a fault: `leak`, `overflow`
   or `use-after-free`. Without an argument the program is correct. */
#include <string.h>

#if defined USE_OPENSSL
#include <openssl/evp.h>

/* Does some work in the library, and returns a string that the library allocated. */
static char *create_text(void)
{
    EVP_PKEY_free(EVP_PKEY_Q_keygen(NULL, NULL, "EC", "P-256"));
    return OPENSSL_strdup("text");
}
#define free_text OPENSSL_free

#elif defined USE_LIBXML2
#include <libxml/parser.h>

static char *create_text(void)
{
    xmlDoc *document = xmlReadDoc((const xmlChar *)"<a b='c'>text</a>", NULL, NULL, 0);
    char *text = (char *)xmlNodeGetContent(xmlDocGetRootElement(document));
    char *exact_copy = (char *)xmlCharStrdup(text);

    xmlFree(text);
    xmlFreeDoc(document);
    return exact_copy;
}
#define free_text xmlFree

#else
#include <sqlite3.h>

static char *create_text(void)
{
    sqlite3 *database;

    sqlite3_open(":memory:", &database);
    sqlite3_exec(database, "create table t(a unique); insert into t values(1), ('b'); vacuum", NULL,
                 NULL, NULL);
    sqlite3_close(database);
    return sqlite3_mprintf("%s", "text");
}
#define free_text sqlite3_free
#endif

static int run_case(const char *fault)
{
    char *text = create_text();
    int character = (unsigned char)text[strlen(text) + (strcmp(fault, "overflow") == 0)];

    if (strcmp(fault, "leak") != 0)
        free_text(text);
    return strcmp(fault, "use-after-free") == 0 ? text[0] : character;
}

int main(int argc, char **argv)
{
    const char *fault = argc > 1 ? argv[1] : "";

    return run_case(fault) + run_case(fault);
}
