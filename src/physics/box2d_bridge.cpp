// Serves bodies.h with Box2D 2.4. Its assertions abort, so every number is checked first. No exception leaves
// this file.
#include "physics/bodies.h"
#include "physics/box2d_contacts.h"

#include <algorithm>
#include <cmath>
#include <vector>

struct DioPhysics {
    struct Slot {
        b2Body *body;
        uint32_t generation, next_free;
    };
    dio::SeamFilter seams;
    b2World world{b2Vec2(0, 0)};
    DioVec2 origin{};
    std::vector<Slot> slots{Slot{}}; // the first is never used
    uint32_t first_free = 0;
};

namespace {

constexpr double PI = 3.14159265358979323846;
constexpr double LEAST_DENSITY = 1e-3, MOST_DENSITY = 1e3, MOST_FRICTION = 1e3, MOST_IMPULSE = 1e15;
constexpr int VELOCITY_ITERATIONS = 6, POSITION_ITERATIONS = 2;
// Polygons come to rest this far apart, so dynamic ones are made that much smaller.
constexpr double SKIN = 2 * b2_polygonRadius - b2_linearSlop;

// What `action` returns, or a zeroed value if it throws.
template <typename Action> auto guarded(Action action) -> decltype(action()) {
    try {
        return action();
    } catch (...) {
        return {};
    }
}

bool is_within(DioVec2 vector, double most) {
    return std::abs(vector.x) <= most && std::abs(vector.y) <= most;
}

b2Vec2 narrowed(DioVec2 vector) {
    return {static_cast<float>(vector.x), static_cast<float>(vector.y)};
}

DioVec2 widened(b2Vec2 vector) {
    return {vector.x, vector.y};
}

DioVec2 from_origin(const DioPhysics &physics, DioVec2 point) {
    return {point.x - physics.origin.x, point.y - physics.origin.y};
}

DioVec2 position_of(const DioPhysics &physics, b2Vec2 point) {
    return {physics.origin.x + point.x, physics.origin.y + point.y};
}

float within_a_turn(double angle) {
    return static_cast<float>(std::remainder(angle, 2 * PI));
}

float limited(double speed) {
    return std::isnan(speed)
               ? 0
               : static_cast<float>(std::clamp(speed, -DIO_PHYSICS_TOP_SPEED, DIO_PHYSICS_TOP_SPEED));
}

b2Body *body_of(const DioPhysics *physics, DioBodyId id) {
    bool known =
        physics && id.index < physics->slots.size() && physics->slots[id.index].generation == id.generation;
    return known ? physics->slots[id.index].body : nullptr;
}

bool is_sound(const DioShapeDef &shape, bool dynamic) {
    double height = shape.type == DIO_CIRCLE_SHAPE ? shape.width : shape.height;
    // Far off its body's centre, a shape's inertia is lost in rounding.
    double furthest = dynamic ? std::max(shape.width, height) : DIO_PHYSICS_REACH;
    return shape.width > 0 && height > 0 && is_within({shape.width, height}, DIO_PHYSICS_REACH) &&
           (shape.type != DIO_CAPSULE_SHAPE || height >= shape.width) && is_within(shape.centre, furthest) &&
           std::isfinite(shape.angle) && shape.friction >= 0 && shape.friction <= MOST_FRICTION &&
           (!dynamic || (shape.density >= LEAST_DENSITY && shape.density <= MOST_DENSITY));
}

// Its density is such that it weighs as much as `area` should.
void attach(b2Body &body, const b2Shape &outline, const DioShapeDef &shape, double area) {
    b2FixtureDef fixture;
    fixture.shape = &outline;
    fixture.friction = static_cast<float>(shape.friction);
    if (body.GetType() == b2_dynamicBody) {
        b2MassData unit;
        outline.ComputeMass(&unit, 1);
        fixture.density = static_cast<float>(shape.density * area / unit.mass);
    }
    body.CreateFixture(&fixture);
}

b2PolygonShape box_of(double width, double height, DioVec2 centre, double angle) {
    b2Vec2 half =
        narrowed({std::max(width, DIO_PHYSICS_THINNEST) / 2, std::max(height, DIO_PHYSICS_THINNEST) / 2});
    b2PolygonShape box;
    box.SetAsBox(half.x, half.y, narrowed(centre), within_a_turn(angle));
    return box;
}

b2CircleShape circle_of(double width, DioVec2 centre) {
    b2CircleShape circle;
    circle.m_radius = static_cast<float>(width / 2);
    circle.m_p = narrowed(centre);
    return circle;
}

void add_shape(b2Body &body, const DioShapeDef &shape) {
    double width = std::max(shape.width, DIO_PHYSICS_THINNEST);
    double height = std::max(shape.height, DIO_PHYSICS_THINNEST);
    double disc = PI * width * width / 4;
    if (shape.type == DIO_BOX_SHAPE) {
        double inset = body.GetType() == b2_dynamicBody ? 2 * SKIN : 0;
        attach(body, box_of(width - inset, height - inset, shape.centre, shape.angle), shape, width * height);
    } else if (shape.type == DIO_CIRCLE_SHAPE) {
        attach(body, circle_of(width, shape.centre), shape, disc);
    } else {
        // The waist is a little narrower than the ends, so that its corners never meet a wall.
        double waist = height - width;
        attach(body, box_of(width - 2 * SKIN, waist, shape.centre, 0), shape, width * waist);
        for (double end : {-waist / 2, waist / 2})
            attach(body, circle_of(width, {shape.centre.x, shape.centre.y + end}), shape, disc / 2);
    }
}

b2BodyDef translated(const DioPhysics &physics, const DioBodyDef &definition) {
    const DioBodyState &state = definition.state;
    b2BodyDef body;
    body.type = definition.type == DIO_BODY_DYNAMIC     ? b2_dynamicBody
                : definition.type == DIO_BODY_KINEMATIC ? b2_kinematicBody
                                                        : b2_staticBody;
    body.position = narrowed(from_origin(physics, state.position));
    body.angle = within_a_turn(state.angle);
    if (body.type != b2_staticBody) {
        body.linearVelocity = {limited(state.velocity.x), limited(state.velocity.y)};
        body.angularVelocity = definition.upright ? 0 : limited(state.spin);
    }
    body.awake = !state.resting;
    body.fixedRotation = definition.upright;
    body.gravityScale = definition.weightless ? 0 : 1;
    body.bullet = definition.bullet;
    body.allowSleep = body.type == b2_dynamicBody && !definition.bullet;
    return body;
}

class Probe : public b2QueryCallback {
  public:
    Probe(const DioPhysics &within, b2Vec2 at, float most, const b2Body *own, DioSurface *list, size_t room)
        : physics(within), point(at), reach(most), ignored(own), found(list), capacity(room) {}

    size_t run() {
        physics.world.QueryAABB(this, {point - b2Vec2(reach, reach), point + b2Vec2(reach, reach)});
        return count;
    }

    bool ReportFixture(b2Fixture *fixture) override {
        if (fixture->GetBody() == ignored) return true;
        dio::Nearest nearest = dio::nearest_on(*fixture, point);
        if (fixture->GetBody()->GetType() == b2_dynamicBody && fixture->GetType() == b2Shape::e_polygon)
            nearest.distance -= static_cast<float>(SKIN);
        if (nearest.distance <= reach) keep(surface_of(*fixture->GetBody(), nearest));
        return true;
    }

  private:
    const DioPhysics &physics;
    b2Vec2 point;
    float reach;
    const b2Body *ignored;
    DioSurface *found;
    size_t capacity, count = 0;

    DioSurface surface_of(b2Body &body, const dio::Nearest &nearest) const {
        auto index = static_cast<uint32_t>(body.GetUserData().pointer);
        b2Vec2 at = point - nearest.distance * nearest.normal;
        return {{index, physics.slots[index].generation},
                body.GetType() == b2_dynamicBody     ? DIO_BODY_DYNAMIC
                : body.GetType() == b2_kinematicBody ? DIO_BODY_KINEMATIC
                                                     : DIO_BODY_STATIC,
                body.GetMass(),
                position_of(physics, at),
                widened(nearest.normal),
                widened(body.GetLinearVelocityFromWorldPoint(at)),
                body.GetAngularVelocity(),
                nearest.distance,
                nearest.is_corner};
    }

    void keep(const DioSurface &surface) {
        if (count < capacity) {
            found[count++] = surface;
            return;
        }
        DioSurface *furthest =
            std::max_element(found, found + count, [](const DioSurface &a, const DioSurface &b) {
                return a.distance < b.distance;
            });
        if (surface.distance < furthest->distance) *furthest = surface;
    }
};

} // namespace

bool dio_physics_is_built_in(void) {
    return true;
}

DioPhysics *dio_physics_create(const DioPhysicsDef *definition) {
    if (!is_within(definition->gravity, DIO_PHYSICS_REACH) || !is_within(definition->origin, b2_maxFloat))
        return nullptr;
    return guarded([&] {
        auto *physics = new DioPhysics;
        physics->origin = definition->origin;
        physics->world.SetGravity(narrowed(definition->gravity));
        physics->world.SetContactListener(&physics->seams);
        return physics;
    });
}

void dio_physics_destroy(DioPhysics *physics) {
    delete physics;
}

bool dio_physics_step(DioPhysics *physics, double seconds) {
    return physics && seconds >= 1e-6 && seconds <= 1 && guarded([&] {
               physics->world.Step(static_cast<float>(seconds), VELOCITY_ITERATIONS, POSITION_ITERATIONS);
               // A float that grew with every turn would lose the small steps.
               for (b2Body *body = physics->world.GetBodyList(); body; body = body->GetNext())
                   if (std::abs(body->GetAngle()) > 2 * PI)
                       body->SetTransform(body->GetPosition(), within_a_turn(body->GetAngle()));
               return true;
           });
}

size_t dio_physics_probe(const DioPhysics *physics, DioVec2 point, double reach, DioBodyId ignored,
                         DioSurface *found, size_t capacity) {
    if (!physics || !capacity || !(reach >= 0 && reach <= DIO_PHYSICS_REACH) ||
        !is_within(from_origin(*physics, point), DIO_PHYSICS_REACH))
        return 0;
    return guarded([&] {
        return Probe(*physics, narrowed(from_origin(*physics, point)), static_cast<float>(reach),
                     body_of(physics, ignored), found, capacity)
            .run();
    });
}

DioBodyId dio_body_create(DioPhysics *physics, const DioBodyDef *definition, const DioShapeDef *shapes,
                          size_t shape_count) {
    auto sound = [&](const DioShapeDef &shape) {
        return is_sound(shape, definition->type == DIO_BODY_DYNAMIC);
    };
    if (!physics || !shape_count || !std::all_of(shapes, shapes + shape_count, sound) ||
        !is_within(from_origin(*physics, definition->state.position), DIO_PHYSICS_REACH) ||
        !std::isfinite(definition->state.angle))
        return {};
    return guarded([&] {
        if (!physics->first_free) {
            physics->slots.push_back({});
            physics->first_free = static_cast<uint32_t>(physics->slots.size() - 1);
        }
        uint32_t index = physics->first_free;
        DioPhysics::Slot &slot = physics->slots[index];
        b2BodyDef body = translated(*physics, *definition);
        body.userData.pointer = index;
        slot.body = physics->world.CreateBody(&body);
        physics->first_free = slot.next_free;
        for (size_t i = 0; i < shape_count; i++) add_shape(*slot.body, shapes[i]);
        return DioBodyId{index, slot.generation};
    });
}

void dio_body_destroy(DioPhysics *physics, DioBodyId id) {
    b2Body *body = body_of(physics, id);
    if (!body) return;
    physics->world.DestroyBody(body);
    physics->slots[id.index] = {nullptr, id.generation + 1, physics->first_free};
    physics->first_free = id.index;
}

bool dio_body_get_state(const DioPhysics *physics, DioBodyId id, DioBodyState *state) {
    const b2Body *body = body_of(physics, id);
    if (!body) return false;
    *state = {position_of(*physics, body->GetPosition()), widened(body->GetLinearVelocity()),
              body->GetAngle(), body->GetAngularVelocity(), !body->IsAwake()};
    return true;
}

void dio_body_set_velocity(DioPhysics *physics, DioBodyId id, DioVec2 velocity) {
    b2Body *body = body_of(physics, id);
    if (body) body->SetLinearVelocity({limited(velocity.x), limited(velocity.y)});
}

void dio_body_apply_impulse(DioPhysics *physics, DioBodyId id, DioVec2 impulse, DioVec2 point) {
    b2Body *body = body_of(physics, id);
    if (!body || !is_within(impulse, MOST_IMPULSE) ||
        !is_within(from_origin(*physics, point), DIO_PHYSICS_REACH))
        return;
    body->ApplyLinearImpulse(narrowed(impulse), narrowed(from_origin(*physics, point)), true);
    dio_body_set_velocity(physics, id, widened(body->GetLinearVelocity()));
    body->SetAngularVelocity(limited(body->GetAngularVelocity()));
}
