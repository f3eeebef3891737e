// Builds, prints, parses and indexes XML documents with TinyXML-2 and the standard containers.
#include <map>
#include <string>
#include <vector>

#include <tinyxml2.h>

namespace
{

std::string print_catalogue(int item_count)
{
    tinyxml2::XMLDocument document;
    tinyxml2::XMLPrinter printer;
    auto *root = document.InsertEndChild(document.NewElement("catalogue"))->ToElement();

    for (int index = 0; index < item_count; index++) {
        auto *item = root->InsertNewChildElement("item");

        item->SetAttribute("id", index);
        item->SetAttribute("category",
                           ("department of goods " + std::to_string(index % 97)).c_str());
        item->InsertNewChildElement("title")->SetText(std::string(10 + index % 60, 'x').c_str());
    }
    document.Print(&printer);
    return printer.CStr();
}

std::size_t count_categories(const std::string &text)
{
    std::map<std::string, std::vector<std::string>> titles_by_category;
    tinyxml2::XMLDocument document;

    document.Parse(text.c_str());
    for (const auto *item = document.RootElement()->FirstChildElement(); item;
         item = item->NextSiblingElement())
        titles_by_category[item->Attribute("category")].emplace_back(
            item->FirstChildElement("title")->GetText());
    return titles_by_category.size();
}

} // namespace

int main()
{
    for (int round = 0; round < 20; round++)
        if (count_categories(print_catalogue(20000)) != 97)
            return 1;
    return 0;
}
