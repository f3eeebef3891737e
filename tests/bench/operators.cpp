// Times new and delete through a std::map. Usage: operators NAME COUNT. Prints seconds.
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <map>

int main(int argc, char **argv)
{
    const unsigned long count = argc == 3 ? std::strtoul(argv[2], nullptr, 10) : 0;
    const auto start = std::chrono::steady_clock::now();
    std::map<unsigned long, unsigned long> window;

    for (unsigned long key = 0; key < count; key++) {
        window[key] = key;
        if (window.size() > 100)
            window.erase(window.begin());
    }
    std::printf("%f\n",
                std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    return 0;
}
