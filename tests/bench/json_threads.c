/* Two threads each build, print, parse and compare JSON documents with cJSON. */
#include <pthread.h>
#include <stdlib.h>

#include <cjson/cJSON.h>

static cJSON *create_document(int record_count)
{
    cJSON *records = cJSON_CreateArray();

    for (int index = 0; index < record_count; index++) {
        cJSON *record = cJSON_CreateObject();

        cJSON_AddNumberToObject(record, "id", index);
        cJSON_AddStringToObject(record, "path", index % 3 ? "/api/v2/accounts/search" : "/health");
        cJSON_AddBoolToObject(cJSON_AddObjectToObject(record, "flags"), "cached", index % 2);
        cJSON_AddItemToArray(records, record);
    }
    return records;
}

static void *process_documents(void *argument)
{
    for (int round = 0; round < 400; round++) {
        cJSON *document = create_document(500);
        char *text = cJSON_Print(document);
        cJSON *copy = cJSON_Parse(text);

        if (!cJSON_Compare(document, copy, 1))
            abort();
        cJSON_Delete(copy);
        cJSON_free(text);
        cJSON_Delete(document);
    }
    return argument;
}

int main(void)
{
    pthread_t thread;

    if (pthread_create(&thread, nullptr, process_documents, nullptr) != 0)
        return 1;
    process_documents(nullptr);
    return pthread_join(thread, nullptr);
}
