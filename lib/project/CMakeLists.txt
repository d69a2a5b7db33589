find_package(pugixml CONFIG REQUIRED)

warrant_module(project USES support logic links sim signals status interchange LIBRARIES pugixml::pugixml TBB::tbb)
